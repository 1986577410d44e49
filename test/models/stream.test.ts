import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { hear, outcomeOf, startModel } from './support.ts'

const frameOf = (delta, finish = null) => JSON.stringify({ choices: [{ delta, finish_reason: finish }] })
const callDelta = (call) => ({ tool_calls: [call] })

/** Writes `bytes` in pieces that end at `cuts`. Each is an HTTP chunk, which the client receives by itself. */
function writeInPieces(reply, bytes, cuts) {
  const ends = [...new Set([...cuts.map((cut) => cut % bytes.length), bytes.length])].sort((a, b) => a - b)
  for (const [index, end] of ends.entries()) reply.raw(bytes.subarray(ends[index - 1] ?? 0, end))
  reply.end()
}

describe('text', () => {
  test('survives one byte a write', async () => {
    const bytes = Buffer.from(`\ufeffdata: ${frameOf({ content: '語🙂é' }, 'stop')}\n\n`)
    const outcome = await outcomeOf((reply) => writeInPieces(reply, bytes, [...bytes.keys()]))
    expect(outcome).toMatchObject({ text: '語🙂é', finish: 'stop' })
  })

  test('is the same for any deltas, line ending and split of the bytes', async () => {
    const { provider, model } = await startModel()
    const framing = fc.record({ eol: fc.constantFrom('\n', '\r\n', '\r'), space: fc.constantFrom(' ', '') })
    const property = fc.asyncProperty(
      fc.array(fc.string({ unit: 'binary' })),
      framing,
      fc.array(fc.nat(), { maxLength: 30 }),
      async (deltas, { eol, space }, cuts) => {
        const frames = [...deltas.map((content) => frameOf({ content })), '[DONE]']
        const stream = frames.map((data) => `: note${eol}data:${space}${data}${eol}${eol}`).join('')
        provider.script = (reply) => writeInPieces(reply, Buffer.from(stream), cuts)
        expect(await hear(model)).toMatchObject({ text: deltas.join(''), finish: 'stop' })
      },
    )
    await fc.assert(property)
  })

  test('passes over frames that carry nothing, or carry it in the wrong shape', async () => {
    const outcome = await outcomeOf((reply) =>
      reply
        .frame({ choices: [] })
        .frame({ choices: [{}], error: null })
        .frame({ type: 'ping' })
        .raw('data:\n\ndata: keep-alive\n\nevent: ping\ndata: 2027-01-02\n\n')
        .delta({ content: 7, tool_calls: 'none', annotations: {}, reasoning_details: [null] })
        .text('a')
        .finish(),
    )
    expect(outcome).toMatchObject({ text: 'a', calls: [], finish: 'stop', usage: { inputTokens: 10, outputTokens: 5 } })
  })

  test.for([
    ['length', 'length'],
    ['model_length', 'length'],
    ['content_filter', 'filtered'],
    ['eos', 'stop'],
  ])('finish reason %s ends as %s', async ([reason, finish]) => {
    const outcome = await outcomeOf((reply) => reply.text('a').calls(['weather', '{"ci']).finish(reason))
    expect(outcome.finish).toBe(finish)
    expect(outcome.calls).toHaveLength(finish === 'stop' ? 1 : 0)
  })

  test('a refusal is text that ends as filtered', async () => {
    const outcome = await outcomeOf((reply) => reply.delta({ refusal: 'No.' }).finish())
    expect(outcome).toMatchObject({ text: 'No.', finish: 'filtered' })
  })
})

describe('reasoning', () => {
  test('a leading think block is reasoning wherever the deltas split it', async () => {
    const { provider, model } = await startModel(undefined, { MILLRACE_MODEL_DIALECT: 'groq' })
    const whole = '\n<think>a < b </th</think>\n\nUse <think> tags.'
    const property = fc.asyncProperty(fc.uniqueArray(fc.nat(whole.length)), async (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), whole.length]
      provider.script = (reply) => reply.text(...ends.map((end, i) => whole.slice(ends[i - 1] ?? 0, end))).finish()
      expect(await hear(model)).toMatchObject({ reasoning: 'a < b </th', text: 'Use <think> tags.' })
    })
    await fc.assert(property)
  })

  test.for(['<thi', ' <b>bold</b>', '\n'])('%j is text, though it starts like a think block', async (text) => {
    const outcome = await outcomeOf((reply) => reply.text(...text).finish(), { MILLRACE_MODEL_DIALECT: 'ollama' })
    expect(outcome).toMatchObject({ text, reasoning: '' })
  })

  const unopened = { MILLRACE_MODEL_THINK_TAGS: 'unopened' }

  test.for([
    [{}, '<think>a</think>b', 'a', 'b'],
    [{}, 'Close it with </think>.', '', 'Close it with </think>.'],
    [{ MILLRACE_MODEL_DIALECT: 'openai' }, '<think>a</think>b', '', '<think>a</think>b'],
    [{ MILLRACE_MODEL_THINK_TAGS: 'none' }, '<think>a</think>b', '', '<think>a</think>b'],
    [unopened, 'a < b</think>\n\nc</think>', 'a < b', 'c</think>'],
    [unopened, '<think>a</think>b', 'a', 'b'],
    [unopened, '</think>b', '', 'b'],
    [unopened, 'No thought <', 'No thought ', 'No thought <'],
    [{ MILLRACE_MODEL: 'deepseek-ai/DeepSeek-R1-Distill-Qwen-7B' }, 'a</think>b', 'a', 'b'],
  ])('with %j, %j is the reasoning %j and the text %j', async ([env, whole, reasoning, text]) => {
    for (const deltas of [[whole], [...whole]]) {
      expect(await outcomeOf((reply) => reply.text(...deltas).finish(), env)).toMatchObject({ reasoning, text })
    }
  })

  test('an unopened thought that the limit cuts is no answer, and none follows reasoning in its own field', async () => {
    expect(await outcomeOf((reply) => reply.text('a').finish('length'), unopened)).toMatchObject({ text: '' })
    const parsed = await outcomeOf((reply) => reply.delta({ reasoning: 'a' }).text('b').finish(), unopened)
    expect(parsed).toMatchObject({ reasoning: 'a', text: 'b' })
  })

  test("Gemini's flagged thoughts are reasoning", async () => {
    const flag = { extra_content: { google: { thought: true } } }
    const outcome = await outcomeOf((reply) =>
      reply
        .delta({ content: '<thought>Let me', ...flag })
        .delta({ content: ' see.', ...flag })
        .text('</thought>Four', '.')
        .finish(),
    )
    expect(outcome).toMatchObject({ reasoning: 'Let me see.', text: 'Four.' })
  })
})

describe('tool calls', () => {
  const part = (id, index, name, input) => ({ id, index, function: { name, arguments: input } })
  const none = undefined

  test.for([
    [
      'interleaved',
      [part('a', 0, 'f', '{"x"'), part('b', 1, 'g', '{'), part(none, 0, none, ':1}'), part('', 1, '', '}')],
    ],
    ['whole, with no index', [part('a', none, 'f', '{"x":1}'), part('b', none, 'g', '{}')]],
    ['whole, with no id or index', [part('', none, 'f', '{"x":1}'), part('', none, 'g', '{}')]],
    ['all at index 0', [part('a', 0, 'f', '{"x":1}'), part('b', 0, 'g', '{'), part(none, 0, none, '}')]],
    ['with id and name repeated', [part('a', 0, 'f', '{"x"'), part('a', 0, 'f', ':1}'), part('b', 1, 'g', '{}')]],
    ['sharing one id', [part('0', 0, 'f', '{"x":1}'), part('0', 1, 'g', '{'), part('0', 1, none, '}')]],
    ['with objects as arguments', [part('a', 0, 'f', { x: 1 }), part('b', 1, 'g', {}), part('', 2, '', '')]],
  ])('are assembled when %s', async ([, parts]) => {
    const { calls } = await outcomeOf((reply) => {
      for (const call of parts) reply.delta(callDelta(call))
      reply.finish('stop')
    })
    expect(calls).toMatchObject([
      { name: 'f', arguments: '{"x":1}' },
      { name: 'g', arguments: '{}' },
    ])
    expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(2)
  })

  test('two whole calls of one tool stay apart without ids', async () => {
    const parts = [part('', 0, 'f', '{"x":1}'), part('', 0, 'f', '{"x":2}')]
    const { calls } = await outcomeOf((reply) => reply.delta({ tool_calls: parts }).finish('stop'))
    expect(calls.map((call) => call.arguments)).toEqual(['{"x":1}', '{"x":2}'])
  })
})

describe('usage and sources', () => {
  test.for([
    ['inside the output', { completion_tokens: 30, total_tokens: 40 }, undefined],
    ['only in the total', { completion_tokens: 30, total_tokens: 60 }, 20],
    ['in neither', { completion_tokens: 5, total_tokens: 15 }, 20],
  ])('reasoning that is counted %s is billed once', async ([, counts, extraOutputTokens]) => {
    const usage = { prompt_tokens: 10, ...counts, completion_tokens_details: { reasoning_tokens: 20 } }
    const outcome = await outcomeOf((reply) => reply.text('a').frame({ choices: [], usage }).finish('stop', [0, 0]))
    expect(outcome.usage).toEqual({
      inputTokens: 10,
      outputTokens: counts.completion_tokens,
      reasoningTokens: 20,
      extraOutputTokens,
    })
  })

  test('each web address is a source once, and nothing else is', async () => {
    const urls = ['https://a.example/', 'javascript:alert(1)', 'https://a.example/']
    const annotations = urls.map((url) => ({ type: 'url_citation', url_citation: { url, title: 'A' } }))
    const { sources } = await outcomeOf((reply) => reply.delta({ annotations }).finish())
    expect(sources).toEqual([{ title: 'A', url: 'https://a.example/' }])
  })
})

test.for([
  ['in chunks', (body) => `Transfer-Encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`],
  ['with a length', (body) => `Content-Length: ${body.length}\r\n\r\n${body}`],
  ['up to the close', (body) => `\r\n${body}`],
])('megabytes that a provider sends at once, %s, arrive whole though it then hangs up', async ([, frame]) => {
  const words = Array.from({ length: 20_000 }, (_, index) => `word ${index}, `)
  const frames = words.map((content) => `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`)
  const body = `${frames.join('')}data: {"choices":[{"delta":{},"finish_reason":"stop"}]}`
  const head = 'HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n'
  const outcome = await outcomeOf(({ response }) => response.socket.end(head + frame(body)))
  expect(outcome).toMatchObject({ finish: 'stop', text: words.join('') })
})
