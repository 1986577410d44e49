import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { startIssuer } from '../web/issuer.ts'
import { launch, run } from './command.ts'

let issuer
let stack

beforeAll(async () => {
  issuer = await startIssuer()
  const env = { ...issuer.env, MILLRACE_COMMAND_CLIENT_ID: 'command' }
  stack = await startStack({ env, relay: { env } })
})
afterAll(async () => {
  await stack.close()
  await issuer.close()
})

/** Somebody with a home folder of their own, at an issuer that starts afresh. */
function newPerson(issuerOptions) {
  issuer.admit(stack.url, issuerOptions)
  const home = makeFolder()
  onTestFinished(home.close)
  const options = { cwd: home.path, env: { HOME: home.path, MILLRACE_URL: stack.url } }
  const folder = join(home.path, '.config/millrace/logins')
  const file = () =>
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.json')),
    )
  const stored = () => JSON.parse(readFileSync(file(), 'utf8'))
  const person = {
    folder,
    file,
    stored,
    change: (fields) => writeFileSync(file(), JSON.stringify({ ...stored(), ...fields })),
    expire: () => person.change({ renewAt: 0, expiresAt: 0 }),
    run: (...args) => run(args, options),
    launch(...args) {
      const command = launch(args, options)
      onTestFinished(() => command.child.kill('SIGKILL'))
      return command
    },
    async beginLogin(...args) {
      const command = person.launch('login', ...args)
      await expect.poll(() => command.stderr).toMatch(/^http.*\n/m)
      return { command, address: new URL(/^http.*/m.exec(command.stderr)[0]) }
    },
    async login(...args) {
      const { command, address } = await person.beginLogin(...args)
      await browse(address, 'ada')
      return command.exited
    },
  }
  return person
}

/** Does what a browser does: keeps cookies, follows redirects, and submits each page's form, with this login. */
async function browse(address, login) {
  const cookies = new Map()
  for (let url = address, body; url; ) {
    const headers = { cookie: [...cookies.values()].join('; ') }
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' })
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0])
    const page = await response.text()
    const form = /<form[^>]*>/.exec(page)?.[0]
    const fields = [...page.matchAll(/<input[^>]* name="(\w+)" value="([^"]*)"/g)].map((field) => field.slice(1))
    const next = response.headers.get('location') ?? (form && (/action="([^"]*)"/.exec(form)?.[1] ?? url))
    body = form && new URLSearchParams([...fields, ['login', login]])
    url = next && new URL(next, url)
  }
}

test('the device flow signs in to one server alone, in a private file, until logout revokes it', async () => {
  const ada = newPerson({ deviceFlow: true })
  expect((await ada.run('ask', 'Hi')).stderr).toContain('millrace login')
  const login = await ada.login()
  expect(login).toMatchObject({ code: 0, stdout: `Signed in to ${stack.url} as ada.\n` })
  expect(issuer.grants).toEqual(['urn:ietf:params:oauth:grant-type:device_code'])
  expect([ada.folder, ada.file()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
  expect((await ada.run('ask', '--url', `${stack.url}/v1/`, 'Hi')).stdout).toBe('Hello\n')
  expect((await ada.run('ask', '--url', stack.api.url, 'Hi')).stderr).toContain('There is no token')

  expect(await ada.run('logout')).toMatchObject({ code: 0, stderr: '' })
  expect(issuer.revoked).toEqual(['ada'])
  expect(readdirSync(ada.folder).filter((name) => !name.endsWith('.lock'))).toEqual([])
})

test('commands that run at once renew only once, and one that is killed meanwhile holds nobody up', async () => {
  const ada = newPerson()
  expect((await ada.login()).code).toBe(0)
  const first = ada.stored().refreshToken
  ada.expire()
  let isHeld = false
  issuer.intercept = ({ url }) => {
    isHeld ||= url === '/token'
    return url === '/token'
  }
  const killed = ada.launch('ask', 'Hi')
  killed.child.stdin.end()
  await expect.poll(() => isHeld).toBe(true)
  issuer.intercept = undefined
  const asking = Promise.all([1, 2, 3].map(() => ada.run('ask', 'Hi')))
  killed.child.kill('SIGKILL')
  expect((await asking).map(({ stdout }) => stdout)).toEqual(['Hello\n', 'Hello\n', 'Hello\n'])
  expect(issuer.grants).toEqual(['authorization_code', 'refresh_token'])
  expect(ada.stored().refreshToken).not.toBe(first)

  // A token that the server refuses is renewed too, whatever the clock says.
  ada.change({ accessToken: 'withdrawn' })
  expect((await ada.run('ask', 'Hi')).stdout).toBe('Hello\n')
})

test('an outage of the issuer loses no sign-in, and one that is over says what to do', async () => {
  const ada = newPerson({ deviceFlow: true })
  await ada.login('--browser')
  issuer.intercept = (_, response) => response.writeHead(503).end()
  ada.change({ renewAt: 0 })
  expect((await ada.run('ask', 'Hi')).stdout).toBe('Hello\n')
  ada.expire()
  expect((await ada.run('ask', 'Hi')).stderr).toContain('could not be renewed: the issuer answered 503')
  issuer.intercept = undefined
  expect((await ada.run('ask', 'Hi')).stdout).toBe('Hello\n')

  ada.change({ refreshToken: 'revoked', renewAt: 0, expiresAt: 0 })
  expect(await ada.run('ask', 'Hi')).toMatchObject({ code: 1, stderr: expect.stringContaining('Run: millrace login') })
})

test('a client without the device flow uses the loopback flow, which heeds only its own state', async () => {
  const ada = newPerson({ deviceFlow: true })
  const { command, address } = await ada.beginLogin('--client-id', 'web-chat')
  const { redirect_uri: home, state } = Object.fromEntries(address.searchParams)
  expect((await fetch(`${home}?code=planted&state=other`)).status).toBe(404)
  await fetch(`${home}?${new URLSearchParams({ error: 'access_denied', state, iss: issuer.url })}`)
  expect(await command.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('says access_denied') })
  expect((await ada.run('logout')).stdout).toContain('not signed in')
})

test('a conversation renews its token between questions', async () => {
  const ada = newPerson()
  await ada.login()
  const chat = ada.launch('chat')
  chat.child.stdin.write('Hi\n')
  await expect.poll(() => chat.stdout).toContain('Hello')
  ada.expire()
  chat.child.stdin.end('Again\n')
  expect(await chat.exited).toMatchObject({ code: 0, stdout: expect.stringMatching(/Hello\s+Hello/) })
  expect(issuer.grants).toEqual(['authorization_code', 'refresh_token'])
})
