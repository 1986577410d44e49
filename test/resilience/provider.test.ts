import { beforeAll, test } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { askAgain, OPENING, REST, seams, startPlayed } from './support.ts'

const breaks = {
  reset: (reply) => reply.response.destroy(),
  truncated: (reply) => reply.end(),
  stalled: () => {},
}

/** Providers are rested by name, so each test that has a fallback gets a provider of its own. */
function configure({ url }) {
  const provider = (name) => ({ url: `${url}/v1`, ...(name.startsWith('stalled') && { stallSeconds: 2 }) })
  const firsts = [...Object.keys(breaks), 'resting']
  const names = ['alone', 'stalled-alone', 'spare', ...firsts]
  const model = (name) => ({ provider: name, fallbacks: firsts.includes(name) ? ['spare'] : [] })
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]))
  return { providers: each(provider), models: { ...each(model), brief: { provider: 'alone', maxOutputTokens: 100 } } }
}

describeSqlite('when a provider fails in mid-answer', (start) => {
  let user
  let converse
  beforeAll(async () => {
    ;({ user, converse } = await startPlayed(start, { config: configure }))
  })

  async function breakAndFinish(model, kind, ...deltas) {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model })
    breaks[kind](reply)
    const next = await chat.next()
    next.text(...deltas).finish()
    return { reading: await reading.closed, nextModel: next.body.model }
  }

  test.concurrent.for(Object.keys(breaks))('a %s stream goes on with the same model', async (kind, { expect }) => {
    const model = kind === 'stalled' ? 'stalled-alone' : 'alone'
    const { reading, nextModel } = await breakAndFinish(model, kind, REST)

    expect(reading.types).toEqual(['session', 'metadata', 'text', 'metadata', 'text', 'usage', 'done'])
    expect([reading.text, nextModel, ...seams(reading)]).toEqual([OPENING + REST, model, 'provider'])
  })

  test.concurrent.for(Object.keys(breaks))('a %s stream goes on with the fallback', async (kind, { expect }) => {
    const { reading, nextModel } = await breakAndFinish(kind, kind, REST)

    expect([reading.text, nextModel]).toEqual([OPENING + REST, 'spare'])
    expect(reading.all('metadata')).toEqual([
      { model: kind },
      { model: 'spare', continued: 'provider', waiting: 'fallback' },
      { model: 'spare' },
    ])
  })

  test.concurrent('a reply that proves no join adds nothing, and is asked for again', async ({ expect }) => {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model: 'alone' })
    reply.end()
    ;(await chat.next()).stray(OPENING, REST).finish()
    ;(await chat.next()).stray('Sorry! Here is the rest:\n\n').text(REST).finish()

    expect(await reading.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' } })
    expect(await user.get(`/v1/answers/${reading.ids.answerId}`)).toMatchObject({ continued: true })
    expect(seams(reading)).toEqual(['provider'])
  })

  test.concurrent('a model that never proves it leaves the answer interrupted, with its text', async ({ expect }) => {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model: 'alone' })
    reply.end()
    ;(await chat.next()).stray(REST).finish()
    ;(await chat.next()).text().finish()
    ;(await chat.next()).stray('On and on. '.repeat(500))

    expect(await reading.closed).toMatchObject({ text: OPENING, ending: { code: 'interrupted', retryable: true } })
  })

  test.concurrent('a call that was cut is asked for until it is made', async ({ expect }) => {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model: 'alone' })
    reply.calls(['save', '{"na']).end()
    ;(await chat.next()).text('Saved!').finish()
    ;(await chat.next()).calls(['save', { name: 'mill' }]).finish('tool_calls')
    ;(await chat.next()).text(REST).finish()

    expect((await reading.closed).text).toBe(OPENING + REST)
    expect(reading.all('tool')[0]).toMatchObject({ name: 'save' })
  })

  test.concurrent('the output limit covers all attempts', async ({ expect }) => {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model: 'brief' })
    reply.text('a '.repeat(50)).end()
    const next = (await chat.next()).text('b '.repeat(50))
    next.end()

    // 62 words were written, and 24 are to be repeated.
    expect(next.body.max_tokens).toBe(100 - 62 + 24)
    expect((await reading.closed).ending).toEqual({ reason: 'length' })
  })

  test.concurrent('usage adds up the attempts, and leaves out one that was refused', async ({ expect }) => {
    const chat = converse()
    const { reading, reply } = await chat.begin(user, { model: 'alone' })
    reply.frame({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } }).end()
    ;(await chat.next()).refuse(503)
    ;(await chat.next()).text(REST).finish('stop', [130, 7])

    expect((await reading.closed).usage).toEqual({ inputTokens: 230, outputTokens: 27, estimated: false })
    expect(seams(reading)).toEqual(['provider'])
  })

  test.concurrent('after three failed pick-ups the answer ends, and frees its session', async ({ expect }) => {
    const chat = converse()
    const { reading, reply, sessionId } = await chat.begin(user, { model: 'alone' })
    reply.end()
    for (const word of ['One. ', 'Two. ', 'Three. ']) (await chat.next()).text(word).end()

    expect(await reading.closed).toMatchObject({ text: `${OPENING}One. Two. Three. `, ending: { code: 'interrupted' } })
    expect(await askAgain(user, converse, sessionId)).toEqual({ reason: 'stop' })
  })

  test.concurrent('the provider is rested: later questions go straight to the fallback', async ({ expect }) => {
    const first = converse()
    const reading = await user.open({ message: first.message, model: 'resting' })
    ;(await first.next()).refuse(503, {}, { 'retry-after': '50' })
    ;(await first.next()).text(REST).finish()
    expect((await reading.closed).all('metadata')).toEqual([
      { model: 'resting' },
      { model: 'spare', waiting: 'fallback' },
      { model: 'spare' },
    ])

    const { reply } = await converse().begin(user, { model: 'resting' })
    reply.finish()
    expect(reply.body.model).toBe('spare')
  })
})
