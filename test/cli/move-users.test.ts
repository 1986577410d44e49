import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { describeEachStore } from '../support/stores.ts'
import { run } from './command.ts'

function csv(text) {
  const folder = makeFolder({ 'users.csv': text })
  onTestFinished(folder.close)
  return ['--csv', join(folder.path, 'users.csv')]
}

describeEachStore('move-users', (start) => {
  test("keeps the history of Okta's users, and gives none to the next holder of a login", async () => {
    const stack = await start({ env: { MILLRACE_AUTH_PRESET: 'okta' } })
    const env = { MILLRACE_DATA_DIR: stack.dataDir, DATABASE_URL: stack.databaseUrl }
    const chat = async (user, text) => {
      const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text }] }]
      await (await user.fetch('POST', '/v1/ai-sdk/chat', { id: 'chat', messages })).text()
    }
    const titlesOf = async (user) => (await user.get('/v1/sessions')).sessions.map(({ title }) => title).sort()
    // With no `uid`, the owner is the login, as it was for everyone in 0.1.0.
    const [oldAda, oldBob] = [await stack.user({ sub: 'ada@a.test' }), await stack.user({ sub: 'bob', tenant: 'acme' })]
    const ada = await stack.user({ sub: 'ada@a.test', uid: '00u1' })
    const bob = await stack.user({ sub: 'bob', uid: '00u2', tenant: 'acme' })
    await chat(oldAda, 'Before')
    await chat(ada, 'After')
    const { sessionId } = (await oldBob.ask('Mine')).ids
    const spent = async (user) => (await user.get('/v1/usage')).month.outputTokens
    const total = (await spent(oldAda)) + (await spent(ada))
    await stack.api.close('SIGTERM')

    const file = csv('\ufeffOkta users;;\r\nFrom; To ;Tenant\r\nada@a.test;00u1;\r\n;;\r\n"bob";00u2;acme\r\n')
    const stdout = 'ada@a.test -> 00u1: 1 session\nbob -> 00u2: 1 session\n'
    expect(await run(['move-users', ...file], { env })).toMatchObject({ code: 0, stdout })
    const again = await run(['move-users', 'ada@a.test', '00u1'], { env })
    expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('No session was found') })

    await stack.restartApi()
    expect(await titlesOf(ada)).toEqual(['After', 'Before'])
    expect([await spent(ada), await spent(oldAda), total > 0]).toEqual([total, 0, true])
    expect((await bob.ask({ message: 'More', sessionId })).ending).toEqual({ reason: 'stop' })
    expect(await titlesOf(await stack.user({ sub: 'ada@a.test', uid: '00u3' }))).toEqual([])

    stack.provider.script = (reply) => reply.text('One')
    await (await bob.open('Count')).until('One')
    await stack.api.close()
    const refused = await run(['move-users', ...csv('from,to,tenant\n00u1,x,\n00u2,y,acme')], { env })
    expect(refused.stderr).toContain('00u2 has a running answer')
    expect(await stack.query(`select id from sessions where owner = '["","x"]'`)).toEqual([])
  })
})

test.each([
  ['login,id\na,b', 'needs a header'],
  ['from,to\na,', 'row 2 lacks'],
  ['from,to\na,b\na,c', 'a is listed with two new ids'],
  ['from,to\na,b\nb,a', 'both as an old id and as a new one'],
])('%j is refused', async (text, cause) => {
  expect(await run(['move-users', ...csv(text)])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) })
})
