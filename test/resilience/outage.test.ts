import { setTimeout as sleep } from 'node:timers/promises'
import { describe, onTestFinished, test } from 'vitest'
import { initdb, startPostgres } from '../support/postgres.ts'
import { startStack } from '../support/stack.ts'
import { askAgain, OPENING, REST, readWhole, startPair, waitUntil } from './support.ts'

const MOST_CHARACTERS = 100_000

describe.skipIf(!initdb)('while PostgreSQL is away', () => {
  test('readers wait, questions are refused and memory is bounded, and then all goes on', async ({ expect }) => {
    const postgres = await startPostgres()
    onTestFinished(() => postgres.close())
    const { stack, user, other, converse } = await startPair(startStack, {
      relay: false,
      env: { DATABASE_URL: postgres.url },
      config: { limits: { heartbeatSeconds: 0.1, answerCharacters: MOST_CHARACTERS } },
    })
    onTestFinished(() => stack.close())
    const { reading, reply, answerId, sessionId } = await converse().begin(user)
    const endless = await converse().begin(user)
    const following = await (await other.follow(answerId)).until(OPENING)
    const changes = await other.stream('GET', '/v1/events')

    await postgres.stop('SIGQUIT')
    reply.text(REST).finish()
    // An answer that cannot be stored is held in memory only up to its limit, and then its provider is let go.
    while (!endless.reply.response.destroyed) await sleep(5, endless.reply.text('and on '.repeat(1000)))
    await waitUntil(async () => (await fetch(`${stack.url}/readyz`)).status === 503)
    const { status, body, headers } = await user.send('POST', '/v1/chat', { message: 'Anyone?' })
    expect([status, body.code, headers.has('retry-after')]).toEqual([503, 'store_unavailable', true])
    for (const reader of [reading, following]) {
      const { comments } = reader
      await reader.until(() => reader.comments > comments + 2)
      expect(reader.text).toBe(OPENING)
    }

    await postgres.start()
    const whole = { text: OPENING + REST, ending: { reason: 'stop' } }
    expect(await reading.closed).toMatchObject(whole)
    expect(await following.closed).toMatchObject(whole)
    expect(await readWhole(other, answerId)).toMatchObject(whole)
    expect((await endless.reading.closed).ending).toEqual({ reason: 'length' })
    expect(endless.reading.text.length).toBeLessThan(2 * MOST_CHARACTERS)
    expect((await changes.closed).aborted).toBe(true)
    await waitUntil(async () => (await fetch(`${stack.url}/readyz`)).ok)
    expect(await askAgain(user, converse, sessionId)).toEqual({ reason: 'stop' })
  })
})
