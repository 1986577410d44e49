import { test } from 'vitest'
import { holdLock } from '../support/locks.ts'
import { describePostgres } from '../support/stores.ts'
import { askAgain, OPENING, REST, readWhole, seams, startPair, waitUntil } from './support.ts'

describePostgres('when one of two instances fails', (start) => {
  test.concurrent("a reader on the other sees a killed one's answer through", async ({ expect }) => {
    const { stack, user, other, converse } = await startPair(start)
    const chat = converse()
    const { answerId, sessionId } = await chat.begin(user)
    const following = await other.follow(answerId)
    await stack.api.close()
    ;(await chat.next()).text(REST).finish()

    expect(await following.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' } })
    expect(await askAgain(other, converse, sessionId)).toEqual({ reason: 'stop' })
  })

  test.concurrent.for([
    ['append', (reply) => reply.text('Stale words.')],
    ['end the answer', (reply) => reply.finish()],
  ])('a frozen one that wakes cannot %s', async ([, goOn], { expect }) => {
    const { stack, user, other, converse } = await startPair(start)
    const chat = converse()
    const { reading, reply: stale, answerId } = await chat.begin(user)
    stack.api.signal('SIGSTOP')
    goOn(stale)
    const fresh = await chat.next()
    stack.api.signal('SIGCONT')
    await waitUntil(() => stale.response.destroyed && seams(reading).length > 0)
    fresh.text(REST).finish()

    const whole = { text: OPENING + REST, ending: { reason: 'stop' } }
    expect(await reading.closed).toMatchObject(whole)
    expect(await readWhole(other, answerId)).toMatchObject({ ...whole, lastEventId: reading.lastEventId })
  })

  test.concurrent('one frozen while its ending is being stored holds nothing up', async ({ expect }) => {
    const { stack, user, other, converse } = await startPair(start)
    const { reading, reply, answerId } = await converse().begin(user)
    const lock = await holdLock(stack.databaseUrl, 'lock table usage')
    reply.finish('stop', [10, 5])
    await lock.awaitWaiters()
    stack.api.signal('SIGSTOP')
    await lock.release()

    const whole = {
      text: OPENING,
      ending: { reason: 'stop' },
      types: ['session', 'metadata', 'text', 'usage', 'done'],
    }
    expect(await readWhole(other, answerId)).toMatchObject(whole)
    stack.api.signal('SIGCONT')
    expect(await reading.closed).toMatchObject(whole)
    expect((await user.get('/v1/usage')).month).toMatchObject({ inputTokens: 10, outputTokens: 5 })
  })
})
