import { beforeAll, expect, test } from 'vitest'
import { startApi } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'

let stack
beforeAll(async () => {
  stack = await startStack({
    env: {
      MILLRACE_WEB_CLIENT_ID: 'chat',
      MILLRACE_WEB_ISSUER_ORIGINS: 'https://login.test',
      MILLRACE_AUTH_REQUIRED_SCOPES: 'ask',
    },
  })
  return stack.close
})

test('the page is never cached, and its assets are compressed and cached for good', async () => {
  const page = await fetch(stack.url)
  expect(page.headers.get('cache-control')).toBe('no-store')
  const script = await fetch(new URL(/src="(.+?\.js)"/.exec(await page.text())[1], stack.url))
  expect(script.headers.get('cache-control')).toContain('immutable')
  expect(script.headers.get('content-encoding')).toBe('gzip')
  expect(await script.text()).toContain('Ask anything')
})

test('the policy opens to the issuer and nothing else', async () => {
  const policy = (await fetch(stack.url)).headers.get('content-security-policy')
  expect(policy).toContain("; connect-src 'self' https://issuer.test https://login.test;")
  expect(policy).not.toMatch(/unsafe|\*|data:/)
  const { oidc } = await (await fetch(`${stack.url}/app/config.json`)).json()
  expect(oidc).toMatchObject({ clientId: 'chat', scope: 'openid profile offline_access ask' })
})

test.for(['/app/assets/missing.js', '/app/', '/app/..%2f..%2fmain.js', '/main.js'])('%s is not found', async (path) => {
  const { status, headers } = await fetch(stack.api.url + path)
  expect(status).toBe(404)
  expect(headers.get('cache-control') ?? '').not.toContain('immutable')
})

test('an issuer that a browser cannot visit stops the start, by name', async () => {
  const env = { MILLRACE_WEB_CLIENT_ID: 'chat', MILLRACE_AUTH_ISSUER: 'millrace' }
  await expect(startApi({ env })).rejects.toThrow('MILLRACE_AUTH_ISSUER: must be an address')
})

test('a relay lets no client say where to sign in, and the API takes no wildcard', async () => {
  const headers = { 'x-millrace-sign-in': '{}' }
  expect(await (await fetch(`${stack.url}/app/config.json`, { headers })).json()).toHaveProperty('oidc')
  const oidc = { issuer: 'https://*.test', clientId: 'chat', scope: 'openid', parameters: {}, otherOrigins: [] }
  const direct = await fetch(stack.api.url, { headers: { 'x-millrace-sign-in': JSON.stringify({ oidc }) } })
  expect(direct.status).toBe(400)
})
