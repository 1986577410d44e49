import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { createDatabase } from '../support/postgres.ts'
import { tapPostgres } from '../support/postgres-tap.ts'
import { startStack } from '../support/stack.ts'
import { createUser } from '../support/user.ts'

/** The lease, the sweep and the look for blocks, which run by the clock whatever is asked. */
const BY_THE_CLOCK = /instances|from revisions|"inbox_size" as/
/** Nothing waits for a notice. On a slow machine, one can give up waiting for a commit to carry it. */
const LONE_NOTICE = /^\0?select pg_notify/

describe.skipIf(!inject('postgresUrl'))('round trips to PostgreSQL', () => {
  let tap
  let stack
  beforeAll(async () => {
    tap = await tapPostgres(await createDatabase(inject('postgresUrl')))
    const budgets = ['caller', 'tenant'].map((per) => ({ per, period: 'month', tokens: 1e9, tenants: ['budgeted'] }))
    const env = { DATABASE_URL: tap.url, MILLRACE_SECRET_KEY: 'a secret key for tests that is long enough' }
    stack = await startStack({ relay: false, env, config: { budgets, keys: { days: 1 } } })
    // The last statements of the start-up: the check of the listener, and the first round of maintenance.
    const isLast = (text) => /notify millrace_|delete from "instances"/.test(text)
    await vi.waitUntil(() => tap.statements.filter(isLast).length === 2, 30_000)
  })
  afterAll(async () => {
    await stack.close()
    tap.close()
  })
  const take = () => tap.statements.splice(0).filter((text) => !BY_THE_CLOCK.test(text))

  async function count(user, ...request) {
    take()
    const { answer, reply } = await askAndHold(stack, user, ...request)
    reply.text('Hello')
    await answer.until('Hello')
    const toFirstToken = take().filter((text) => !LONE_NOTICE.test(text)).length
    reply.finish()
    await answer.closed
    await expect.poll(() => tap.statements.some((text) => LONE_NOTICE.test(text))).toBe(true)
    return { toFirstToken, ending: take().length, sessionId: answer.ids.sessionId }
  }

  test.for([false, true])(
    'are at most 4 to the first token of a new session (stopOnDisconnect: %s)',
    async (stopOnDisconnect) => {
      const { toFirstToken, ending } = await count(await stack.user(), { message: 'Hi', stopOnDisconnect })
      expect(toFirstToken).toBeOneOf([3, 4])
      expect(ending).toBeOneOf([2, 3])
    },
  )

  test('are at most 6 for a follow-up with a key and two budgets, and 3 for its ending', async () => {
    const user = await stack.user({ tenant: 'budgeted' })
    const { sessionId } = await count(user, 'Hi')
    const { toFirstToken, ending } = await count(
      user,
      { message: 'And then?', sessionId },
      { 'idempotency-key': 'second' },
    )
    expect(toFirstToken).toBeOneOf([5, 6])
    expect(ending).toBeOneOf([2, 3])
  })

  test('are no more with a personal key, once the instance has met it', async () => {
    const { body } = await (await stack.user()).send('POST', '/v1/keys', { name: 'App' })
    const app = await createUser(stack.url, {}, body.key)
    await app.get('/v1/models')
    expect((await count(app, 'Hi')).toFirstToken).toBeOneOf([3, 4])
    take()
    await app.get('/v1/models')
    expect(take().filter((text) => text.includes('_keys'))).toEqual([])
  })

  test('delete long answers one at a time, so that no statement is long', async () => {
    const user = await stack.user()
    stack.provider.script = (reply) => reply.text('mill '.repeat(60_000)).finish()
    const { questionId } = (await user.ask('Hi')).ids
    for (const _ of [2, 3]) await user.ask({ regenerate: questionId })
    take()
    await user.send('DELETE', '/v1/me')
    expect(take().filter((text) => text.includes('delete from "answers"'))).toHaveLength(3)
  })
})
