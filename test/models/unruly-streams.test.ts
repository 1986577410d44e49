import { describe, expect, test } from 'vitest'
import { outcomeOf } from './support.ts'

// Streams as gateways and self-hosted servers write them. None may lose, cut or double an answer in silence.

const failed = (code) => ({ error: { code, retryable: true } })
const weather = { name: 'weather', arguments: '{"city":"Rome"}' }

function testStreams(api, cases) {
  test.for(cases)('%s', async ([, frames, expected]) => {
    function script(reply) {
      for (const frame of frames) reply.frame(frame)
      reply.end()
    }
    expect(await outcomeOf(script, { MILLRACE_MODEL_API: api })).toMatchObject(expected)
  })
}

describe('Chat Completions', () => {
  const chunk = (delta, finish_reason = null, more = {}) => ({ choices: [{ delta, finish_reason, ...more }] })
  const message = { role: 'assistant', content: 'ab', tool_calls: [{ id: 'c', function: weather }] }
  const ending = (reason) => [chunk({ content: 'a' }), chunk({}, reason)]
  testStreams('chat', [
    ['a whole message in place of deltas', [chunk(undefined, 'stop', { message })], { text: 'ab', calls: [weather] }],
    ['the same after its deltas', [chunk(message), chunk({}, 'stop', { message })], { text: 'ab', calls: [weather] }],
    [
      'the same with each delta',
      [chunk({}, null, { message }), chunk(message, 'stop', { message })],
      { text: 'ab', calls: [weather] },
    ],
    ['a cut after the finish reason "null"', ending('null'), failed('provider_truncated')],
    ['a stream that the server cancelled', ending('cancelled'), failed('provider_truncated')],
    ['a stream that the server timed out', ending('timeout'), failed('provider_truncated')],
    ['a limit by another name', ending('max_output_tokens'), { finish: 'length' }],
    ['a call that is announced and missing', [chunk({}, 'tool_calls')], failed('provider_error')],
    ['text that is announced as a call', ending('tool_calls'), { text: 'a', finish: 'stop' }],
    [
      'a call that is repeated whole at the end',
      [chunk({ tool_calls: message.tool_calls }), chunk({ tool_calls: message.tool_calls }, 'tool_calls')],
      { calls: [weather] },
    ],
  ])
})

describe('Responses', () => {
  const delta = (text) => ({ type: 'response.output_text.delta', delta: text })
  const thought = (text) => [
    { type: 'response.reasoning_summary_part.added' },
    { type: 'response.reasoning_summary_text.delta', delta: text },
  ]
  const message = (text, phase) => ({ type: 'message', id: text, phase, content: [{ type: 'output_text', text }] })
  const call = { type: 'function_call', call_id: 'c', ...weather }
  const reasoning = { type: 'reasoning', id: 'r' }
  const added = (item) => ({ type: 'response.output_item.added', item })
  const done = (item) => ({ type: 'response.output_item.done', item })
  const completed = (...output) => ({ type: 'response.completed', response: { output } })
  const whole = (item) => [added(item), delta(item.id), done(item)]
  testStreams('responses', [
    ['deltas that stop short of their item', [delta('a'), done(message('ab')), completed()], { text: 'ab' }],
    ['an item that differs from its deltas', [delta('ab'), done(message('\n\nab')), completed()], { text: 'ab' }],
    ['a second message with no deltas', [...whole(message('a')), done(message('b')), completed()], { text: 'ab' }],
    [
      'items that only the ending has',
      [done(reasoning), completed(reasoning, message('a'), call)],
      { text: 'a', calls: [weather] },
    ],
    [
      'items that are done twice',
      [...[message('a'), call, message('a'), call].map(done), completed(message('a'), call)],
      { text: 'a', calls: [weather] },
    ],
    ['a call that is begun and missing', [added(call), completed()], failed('provider_error')],
    [
      'a fresh start',
      [delta('a'), { type: 'response.created' }, delta('a'), completed()],
      failed('provider_truncated'),
    ],
    [
      'commentary before the answer, and a summary in parts',
      [
        ...thought('x'),
        ...thought('y'),
        ...whole(message('a', 'commentary')),
        ...whole(message('b', 'final_answer')),
        completed(),
      ],
      { reasoning: 'x\n\ny', text: 'a\n\nb' },
    ],
  ])
})

describe('Messages', () => {
  const begin = { type: 'message_start', message: {} }
  const start = (index, content_block) => ({ type: 'content_block_start', index, content_block })
  const text = (index) => start(index, { type: 'text', text: 'a' })
  const call = (index, input = {}) => start(index, { type: 'tool_use', id: `c${index}`, name: 'weather', input })
  const input = (index, partial_json) => ({
    type: 'content_block_delta',
    index,
    delta: { type: 'input_json_delta', partial_json },
  })
  const stop = { type: 'message_delta', delta: { stop_reason: 'tool_use' } }
  testStreams('messages', [
    ['a start that is sent twice', [begin, begin, text(0), stop], { text: 'a', finish: 'stop' }],
    ['a fresh start', [begin, text(0), begin, text(0), stop], { text: 'a', ...failed('provider_truncated') }],
    ['blocks that overlap', [call(0), text(1), input(0, weather.arguments), stop], { calls: [weather] }],
    [
      'arguments at the start and again',
      [call(0, { city: 'Rome' }), input(0, weather.arguments), stop],
      { calls: [weather] },
    ],
    ['a call that is announced and missing', [begin, stop], failed('provider_error')],
  ])
})
