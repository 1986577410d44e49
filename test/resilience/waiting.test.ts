import { expect, test } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { OPENING, REST, startPlayed, waitUntil } from './support.ts'

const config = ({ url }) => ({
  limits: { slowModelSeconds: 0.3 },
  providers: { first: { url: `${url}/v1` }, spare: { url: `${url}/v1` } },
  models: { first: { provider: 'first', fallbacks: ['spare'] }, spare: { provider: 'spare' } },
})

describeSqlite('while the model keeps a reader waiting', (start) => {
  test('the stream says why, until output goes on', async () => {
    const { user, converse } = await startPlayed(start, { config })
    const chat = converse()
    const reading = await user.open({ message: chat.message, model: 'first' })
    const stored = () => user.get(`/v1/answers/${reading.ids.answerId}`)
    const untilSlow = async (text) => {
      await reading.until(() => reading.text === text && reading.events.at(-1).data.waiting === 'slow')
      await waitUntil(async () => (await stored()).waiting === 'slow')
    }

    ;(await chat.next()).refuse(503, {}, { 'retry-after': '50' })
    ;(await chat.next()).refuse(429, {}, { 'retry-after': '0' })
    const reply = await chat.next()
    await untilSlow('')
    reply.text(OPENING)
    await untilSlow(OPENING)
    reply.text(REST)
    await untilSlow(OPENING + REST)
    await user.send('POST', `/v1/answers/${reading.ids.answerId}/stop`)
    await reading.closed

    // A busy machine can make any call slow, so only the other notices have a fixed order.
    expect(reading.all('metadata').filter(({ waiting }) => waiting !== 'slow')).toEqual([
      { model: 'first' },
      { model: 'spare', waiting: 'fallback' },
      { model: 'spare', waiting: 'retry' },
      { model: 'spare' },
      { model: 'spare' },
    ])
    const beforeText = reading.events.filter((_, index) => reading.events[index + 1]?.type === 'text')
    expect(beforeText.filter(({ data }) => data.waiting)).toEqual([])
    const ended = await stored()
    expect([ended.text, ended.reason, ended.waiting]).toEqual([OPENING + REST, 'cancelled', undefined])
    expect(reply.body.messages.at(-1)).toEqual({ role: 'user', content: chat.message })
  })
})
