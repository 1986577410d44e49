import { beforeAll, expect, test } from 'vitest'
import { ADMIN_SCOPE, adminConfig } from '../admin/support.ts'
import { launch, run } from '../cli/command.ts'
import { callingModel, startVendor } from '../support/mock-vendor.ts'
import { reservePort } from '../support/ports.ts'
import { describePostgres, describeSqlite } from '../support/stores.ts'

describeSqlite('a tool server with OAuth', suite)
describePostgres('a tool server with OAuth, on two instances', (start) => suite(start, { storeOnly: true }))

function suite(start, { storeOnly = false } = {}) {
  let stack
  let vendor
  /** The second instance, where the store allows one. */
  let other

  beforeAll(async () => {
    vendor = await startVendor()
    const port = await reservePort()
    stack = await start({
      script: callingModel,
      relay: { env: { PORT: port } },
      env: { MILLRACE_PUBLIC_URL: `http://127.0.0.1:${port}/`, MILLRACE_SECRET_KEY: 'k'.repeat(32) },
      config: {
        mcpServers: { notes: { url: vendor.url, identity: 'oauth' } },
        tools: { callerConnections: 2 },
        ...adminConfig,
      },
    })
    other = stack.databaseUrl ? await stack.addApi() : stack.api
    return () => vendor.close()
  })

  const finish = (user, callback) => user.send('POST', '/v1/oauth/callback', { callback })
  async function untilSignIn(reading) {
    const waiting = () => reading.all('tool').find(({ status }) => status === 'awaiting_sign_in')
    await reading.until(waiting)
    return waiting()
  }
  async function signedIn(account) {
    const user = await stack.user({ sub: account })
    const { url } = (await user.send('POST', '/v1/sign-ins/notes')).body
    expect((await finish(user, await vendor.authorize(url, account))).body).toEqual({ server: 'notes', signedIn: true })
    return user
  }

  test('gives Ada and Bob their own data, across a restart in the middle of the sign-in', async () => {
    const [ada, bob] = [await stack.user(), await stack.user()]
    const asked = [await ada.open('notes__read'), await bob.open('notes__read')]
    const [forAda, forBob] = await Promise.all(asked.map(untilSignIn))
    const callbacks = [await vendor.authorize(forAda.url, 'ada'), await vendor.authorize(forBob.url, 'bob')]
    expect((await fetch(callbacks[0])).headers.get('content-type')).toContain('text/html')
    for (const reading of asked) reading.leave()
    await stack.restartApi('SIGTERM')

    const [adaElsewhere, bobHere] = [await ada.at(other.url), await bob.at(stack.api.url)]
    expect((await finish(bobHere, callbacks[0])).status).toBe(404)
    expect((await finish(adaElsewhere, callbacks[0])).status).toBe(200)
    expect((await finish(bobHere, new URL(callbacks[1]).search)).status).toBe(200)
    expect((await finish(adaElsewhere, callbacks[0])).status).toBe(404)
    expect((await (await adaElsewhere.follow(asked[0].ids.answerId)).closed).text).toBe('read: the notes of ada')
    expect((await (await bobHere.follow(asked[1].ids.answerId)).closed).text).toBe('read: the notes of bob')
    expect((await bobHere.ask('notes__only_ada')).text).toBe('No such tool')

    const seen = JSON.stringify([
      await stack.query('select * from grants'),
      stack.api.lines,
      await bobHere.get('/v1/me/export'),
    ])
    expect(vendor.issued.filter((token) => seen.includes(token))).toEqual([])
    await expect.poll(async () => (await ada.send('GET', '/v1/sign-ins')).status).toBe(200)
  })

  test('renews a token once for all instances, and keeps it while its issuer is down', async () => {
    const user = await signedIn('cy')
    const callers = [user, await user.at(other.url), user, await user.at(other.url)]
    await Promise.all(callers.map((caller) => caller.ask('notes__read')))
    vendor.accessTokens.clear()
    vendor.isIssuerDown = true
    expect((await user.ask('notes__read')).text).toContain(
      "The tool was not run: the user's token could not be renewed",
    )
    vendor.isIssuerDown = false

    vendor.renewals = 0
    vendor.tokenMayLeave = new Promise((resolve) => setTimeout(resolve, 200))
    const answers = await Promise.all(callers.map((caller) => caller.ask('notes__read')))
    expect(answers.map(({ text }) => text)).toEqual(Array(4).fill('read: the notes of cy'))
    expect(vendor.renewals).toBe(1)
  })

  test('asks again for a scope that is missing, and when the tokens are withdrawn', async () => {
    const user = await signedIn('di')
    async function withSignIn(question) {
      const reading = await user.open(question)
      const { url } = await untilSignIn(reading)
      await finish(user, await vendor.authorize(url, 'di'))
      return [new URL(url).searchParams.get('scope'), (await reading.closed).text]
    }
    expect(await withSignIn('notes__write')).toEqual(['read write', 'write: the notes of di'])
    vendor.accessTokens.clear()
    vendor.refreshTokens.clear()
    expect(await withSignIn('notes__read')).toEqual(['read', 'read: the notes of di'])
  })

  test('goes on when the user declines, and takes no approval or foreign issuer for a sign-in', async () => {
    const user = await stack.user()
    const reading = await user.open('notes__read')
    const { callId, url } = await untilSignIn(reading)
    const decide = (approve) => user.send('POST', `/v1/answers/${reading.ids.answerId}/approvals`, { callId, approve })
    expect((await decide(true)).body.code).toBe('not_awaiting_approval')
    const callback = (await vendor.authorize(url, 'ed')).replace(/iss=.*/, 'iss=https://other.test')
    expect((await finish(user, callback)).body.detail).toContain('not from the expected issuer')
    await decide(false)
    expect((await reading.closed).text).toBe('The user did not sign in.')

    const second = await user.open('notes__read')
    const state = new URL((await untilSignIn(second)).url).searchParams.get('state')
    expect((await finish(user, `error=access_denied&state=${state}`)).body.signedIn).toBe(false)
    expect((await second.closed).text).toBe('The user did not sign in.')
  })

  test('is listed, revoked and erased by its owner', async () => {
    const [fay, gus] = [await signedIn('fay'), await signedIn('gus')]
    expect((await fay.get('/v1/sign-ins')).signIns).toMatchObject([{ server: 'notes', signedIn: true, scope: 'read' }])
    expect((await fay.send('DELETE', '/v1/sign-ins/notes')).status).toBe(204)
    expect((await gus.ask('notes__read')).text).toBe('read: the notes of gus')
    await gus.send('DELETE', '/v1/me')
    for (const user of [fay, gus])
      expect((await user.get('/v1/sign-ins')).signIns).toEqual([{ server: 'notes', signedIn: false }])
    expect(vendor.revoked).toEqual(['fay', 'gus'])
  })

  test("is revoked at the vendor by an administrator's erasure, through the API or on the store", async () => {
    await Promise.all(['jo', 'kim', 'lee'].map(signedIn))
    const root = await stack.user({ scope: ADMIN_SCOPE })
    expect((await root.send('DELETE', '/v1/admin/users/jo')).status).toBe(204)
    const store = stack.databaseUrl ? { DATABASE_URL: stack.databaseUrl } : { MILLRACE_DATA_DIR: stack.dataDir }
    const settings = { MILLRACE_CONFIG: stack.api.configFile, MILLRACE_SECRET_KEY: 'k'.repeat(32) }
    const erase = (user, env) => run(['admin', 'erase', user], { env: { ...store, ...env } })
    const [kim, lee] = await Promise.all([erase('kim', settings), erase('lee')])
    expect([kim.code, kim.stderr, lee.code]).toEqual([0, expect.not.stringContaining('vendor'), 0])
    expect(lee.stderr).toContain('Their tokens for notes are erased, but its vendor did not confirm')
    expect(vendor.revoked.slice(-2)).toEqual(['jo', 'kim'])
  })

  test('stores the tokens only together with the news for every answer that waits', async () => {
    const user = await stack.user({ sub: 'max' })
    const readings = [await user.open('notes__read'), await user.open('notes__read')]
    const [first, second] = await Promise.all(readings.map(untilSignIn))
    // A write that fails leaves what a crash at that point would.
    const refuse = "alter table inbox add constraint refuse check (actor not like '%max%')"
    const trigger = "create trigger refuse before insert on inbox begin select raise(abort, 'refused'); end"
    await stack.query(stack.databaseUrl ? refuse : trigger)
    expect((await finish(user, await vendor.authorize(first.url, 'max'))).status).toBeGreaterThanOrEqual(500)
    await stack.query(stack.databaseUrl ? 'alter table inbox drop constraint refuse' : 'drop trigger refuse')
    expect((await user.get('/v1/sign-ins')).signIns).toMatchObject([{ signedIn: false }])

    await finish(user, await vendor.authorize(second.url, 'max'))
    for (const reading of readings) expect((await reading.closed).text).toBe('read: the notes of max')
  })

  if (storeOnly) return

  test('serves more callers at once than it keeps connections for', async () => {
    const accounts = ['a', 'b', 'c', 'd', 'e', 'f']
    const users = await Promise.all(accounts.map(signedIn))
    const before = vendor.sessions.size
    const answers = await Promise.all(users.map((user) => user.ask('notes__read')))
    expect(answers.map(({ text }) => text)).toEqual(accounts.map((account) => `read: the notes of ${account}`))
    await expect.poll(() => vendor.sessions.size).toBeLessThanOrEqual(before + 2)
  })

  test('gives the AI SDK a link, and offers Chat Completions no sign-in', async () => {
    const user = await stack.user()
    const { body } = await user.send('POST', '/v1/chat/completions', { messages: [{ role: 'user', content: 'Hi' }] })
    expect(body.choices[0].message.content).toBe('No such tool')
    const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'notes__read' }] }]
    const reading = await (await user.stream('POST', '/v1/ai-sdk/chat', { id: 'c', messages })).until('>)')
    await finish(user, await vendor.authorize(/\(<(.*?)>\)/.exec(reading.text)[1], 'hal'))
    expect((await reading.closed).text).toContain('"delta":"read: the notes of hal"')
  })

  test('is signed in to from a terminal', async () => {
    const env = { MILLRACE_URL: stack.url, MILLRACE_TOKEN: (await stack.user()).token }
    const chat = launch(['chat'], { env })
    chat.child.stdin.write('notes__read\n')
    await expect.poll(() => chat.stderr, { timeout: 20_000 }).toContain('Paste')
    chat.child.stdin.end(`${await vendor.authorize(/http\S+/.exec(chat.stderr)[0], 'ivy')}\n`)
    expect(await chat.exited).toMatchObject({ code: 0, stdout: 'read: the notes of ivy\n' })
    expect((await run(['sign-in', '--revoke', 'notes'], { env })).stdout).toBe('notes: not signed in\n')
  })
}
