import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLocalJWKSet, decodeProtectedHeader, jwtVerify } from 'jose'
import { beforeAll, expect, test } from 'vitest'
import { run } from '../cli/command.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { callingModel } from '../support/mock-vendor.ts'
import { reservePort } from '../support/ports.ts'
import { root, startApi } from '../support/programs.ts'
import { describePostgres, describeSqlite } from '../support/stores.ts'

const [, manualsServer] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/tool-identity.md'), 'utf8'))

// With SQLite, the secret key is made in the data folder.
describeSqlite('a signed caller, on SQLite', (start) => suite(start, {}))
describePostgres('a signed caller, on PostgreSQL', (start) => suite(start, { MILLRACE_SECRET_KEY: 'k'.repeat(32) }))

function suite(start, secret) {
  let stack
  let shop
  let env

  beforeAll(async () => {
    shop = await startMcp({ look: { readOnly: true, run: () => 'seen' } }, { era: 'legacy' })
    const PORT = await reservePort()
    const mcpServers = {
      hr: { url: `http://127.0.0.1:${PORT}/mcp`, identity: 'signed' },
      shop: { url: shop.url, identity: 'signed', headers: { 'x-key': 'ours' } },
    }
    stack = await start({ script: callingModel, relay: {}, config: { mcpServers }, env: secret })
    env = { ...secret, MILLRACE_DATA_DIR: stack.dataDir, DATABASE_URL: stack.databaseUrl }
    const hr = spawn(process.execPath, ['--input-type=module', '-e', manualsServer], {
      cwd: join(root, 'test'),
      env: { PORT, MILLRACE_URL: stack.url },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    await once(hr.stdout, 'data')
    return () => Promise.all([hr.kill(), shop.close()])
  })

  const published = async () => (await fetch(`${stack.api.url}/v1/jwks.json`)).json()
  const lastAssertion = () => shop.requests.at(-1).headers['millrace-caller']

  test("the manual's server gives Ada and Bob their own data, on each instance", async () => {
    const second = stack.databaseUrl ? await stack.addApi() : stack.api
    for (const url of [stack.url, second.url]) {
      const users = await Promise.all(
        ['ada', 'bob'].map(async (sub) => (await stack.user({ sub, tenant: 'acme' })).at(url)),
      )
      const answers = await Promise.all(users.map((user) => user.ask('hr__leave')))
      expect(answers.map(({ text }) => text)).toEqual(['12 days are left', '3 days are left'])
    }
    expect((await published()).keys).toEqual([expect.not.objectContaining({ d: expect.anything() })])
  })

  test('each session has one caller, who is named on every request', async () => {
    const user = await stack.user({ sub: 'cy', scope: 'a b' })
    expect((await user.ask('shop__look')).text).toBe('seen')
    const keys = createLocalJWKSet(await published())
    const callers = new Map()
    for (const { headers } of shop.requests) {
      const { payload } = await jwtVerify(headers['millrace-caller'], keys, { audience: shop.url })
      expect([payload.exp - payload.iat, headers['x-key'], headers.authorization]).toEqual([300, 'ours', undefined])
      const session = headers['mcp-session-id']
      if (session) expect(callers.get(session) ?? payload.sub).toBe(payload.sub)
      callers.set(session, payload.sub)
    }
    expect((await jwtVerify(lastAssertion(), keys)).payload).toMatchObject({ sub: 'cy', tenant: '', scope: 'a b' })
    expect(shop.requests.filter(({ method }) => method === 'GET')).toEqual([])
  })

  test('a new key is published before it signs, and a revocation withdraws the old ones', async () => {
    const signingKey = async () => {
      await (await (await stack.user()).at(stack.api.url)).ask('shop__look')
      return decodeProtectedHeader(lastAssertion()).kid
    }
    const keyIds = async () => (await published()).keys.map(({ kid }) => kid)
    async function rotate(...flags) {
      if (!stack.databaseUrl) await stack.api.close()
      const { stdout, stderr } = await run(['rotate-key', ...flags], { env })
      if (!stack.databaseUrl) await stack.restartApi()
      return /The key (\S+)/.exec(stdout)?.[1] ?? stderr
    }
    const first = await signingKey()
    const second = await rotate()
    await expect.poll(keyIds, { timeout: 10_000 }).toEqual([second, first])
    expect(await signingKey()).toBe(first)
    const third = await rotate('--revoke')
    await expect.poll(keyIds, { timeout: 10_000 }).toEqual([third])
    expect(await signingKey()).toBe(third)
  })
}

test.concurrent.each([
  [{ DATABASE_URL: 'postgres://127.0.0.1:1/unused' }, 'signed', 'MILLRACE_SECRET_KEY: is required'],
  [{}, 'oauth', 'MILLRACE_PUBLIC_URL: is required'],
])('with %j, identity: %s stops the start', async (env, identity, message) => {
  const config = { mcpServers: { hr: { url: 'http://127.0.0.1:1/mcp', identity } } }
  await expect(startApi({ env, config })).rejects.toThrow(message)
})
