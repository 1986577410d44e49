import { test } from 'vitest'
import { holdLock } from '../support/locks.ts'
import { describePostgres, describeSqlite } from '../support/stores.ts'
import { OPENING, REST, readWhole, seams, startPair, startPlayed, waitUntil } from './support.ts'

const withGrace = (graceSeconds) => ({ config: { shutdown: { graceSeconds } } })

describeSqlite('after SIGTERM, an only instance', (start) => {
  test.concurrent('takes no question, lets its answers finish, and exits', async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start, withGrace(17))
    const { reading, reply } = await converse().begin(user)
    stack.api.signal('SIGTERM')
    await waitUntil(async () => (await fetch(`${stack.url}/readyz`)).status === 503)
    const refused = await (await user.at(stack.api.url)).send('POST', '/v1/chat', { message: 'One more?' })

    expect([refused.status, refused.body.code, refused.headers.has('retry-after')]).toEqual([503, 'draining', true])
    expect((await fetch(`${stack.url}/healthz`)).status).toBe(200)
    reply.text(REST).finish()
    expect(await reading.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' }, aborted: false })
    expect(seams(reading)).toEqual([])
    expect(await stack.api.exited).toBe(0)
  })

  test.concurrent('leaves the rest to the next process, however often', async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start, withGrace(0))
    const chat = converse()
    const { reading, answerId } = await chat.begin(user)
    let reply
    for (let deploys = 0; deploys < 4; deploys++) {
      const { exited } = stack.api
      await stack.restartApi('SIGTERM')
      expect(await exited).toBe(0)
      reply = await chat.next()
    }
    reply.text(REST).finish()

    expect(await reading.closed).toMatchObject({ aborted: true, ending: undefined })
    expect(await readWhole(user, answerId, reading.lastEventId)).toMatchObject({
      text: REST,
      ending: { reason: 'stop' },
    })
  })
})

describePostgres('after SIGTERM, one of two instances', (start) => {
  test('hands its answers over, and stays until the asker has the ending', async ({ expect }) => {
    const { stack, user, second, converse } = await startPair(start, withGrace(0))
    const chat = converse()
    const { reading, reply, answerId } = await chat.begin(user)
    stack.api.signal('SIGTERM')
    const next = await chat.next()
    await waitUntil(() => reply.response.destroyed)
    next.text(REST).finish()

    expect(await reading.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' }, aborted: false })
    expect(seams(reading)).toEqual(['restart'])
    expect(await stack.query('select handed_over from instances order by 1')).toEqual([
      { handed_over: 0 },
      { handed_over: 1 },
    ])
    expect(await stack.api.exited).toBe(0)
    const logOf = ({ lines }) => lines.map((line) => JSON.parse(line)).filter(({ msg }) => msg !== 'request')
    expect(logOf(stack.api).slice(-3)).toMatchObject([
      { level: 'info', msg: 'draining', answers: 1 },
      { level: 'info', msg: 'handed over', answers: 1 },
      { level: 'info', msg: 'stopped' },
    ])
    const pickUp = { level: 'info', msg: 'answer picked up', answerId, cause: 'handover' }
    await expect.poll(() => logOf(second)).toContainEqual(expect.objectContaining(pickUp))
  })

  test('does not start on a question that is stored only after the hand-over', async ({ expect }) => {
    const { stack, user, second, converse } = await startPair(start, withGrace(0))
    const staying = converse()
    await staying.begin(user)
    const lock = await holdLock(stack.databaseUrl, 'lock table callers in exclusive mode')
    const chat = converse()
    const asking = user.open(chat.message)
    await lock.awaitWaiters()
    // Frozen, the other instance ends no transaction, and with its long lease this one stays for its askers.
    second.signal('SIGSTOP')
    stack.api.signal('SIGTERM')
    await waitUntil(async () => {
      // Again and again, since a renewal that was on its way would shorten the lease.
      await stack.query('update instances set expires_at = expires_at + 600000 where handed_over = 0')
      return (await stack.query('select from instances where handed_over = 1')).length > 0
    })
    await lock.release()
    const reading = await asking
    second.signal('SIGCONT')
    ;(await chat.next()).text(REST).finish()

    expect(await reading.closed).toMatchObject({ text: REST, ending: { reason: 'stop' } })
    expect(seams(reading)).toEqual(['restart'])
  })
})
