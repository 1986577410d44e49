import { expect, test } from 'vitest'
import { hear, outcomeOf, startModel, weatherTool } from './support.ts'

const env = { MILLRACE_MODEL_API: 'responses' }
const usage = { input_tokens: 9, output_tokens: 4, input_tokens_details: { cached_tokens: 3 } }
const delta = { type: 'response.output_text.delta', delta: 'Checking.' }
const completed = { type: 'response.completed', response: { status: 'completed', usage } }
const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'c2VhbGVk' }
const message = {
  type: 'message',
  id: 'msg_1',
  phase: 'commentary',
  content: [{ type: 'output_text', text: 'Checking.' }],
}
const call = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'weather', arguments: '{}' }
const done = (item) => ({ type: 'response.output_item.done', item })

const send =
  (...frames) =>
  (reply) => {
    for (const frame of frames) reply.raw(`event: ${frame.type}\n`).frame(frame)
    reply.end()
  }

test('a request stores nothing at the provider, and offers tools without strict mode', async () => {
  const { provider, model } = await startModel(send(delta, completed), env)
  const images = [{ mediaType: 'image/png', base64: 'AAAA' }]
  const messages = [
    { role: 'system', text: 'Be brief' },
    { role: 'user', text: 'Look', images },
  ]
  const outcome = await hear(model, { messages, tools: [weatherTool], maxOutputTokens: 5 })

  expect(outcome).toMatchObject({ text: 'Checking.', usage: { inputTokens: 9, outputTokens: 4, cachedTokens: 3 } })
  expect(provider.requests[0].path).toBe('/v1/responses')
  expect(provider.requests[0].body).toEqual({
    model: 'mock',
    stream: true,
    store: false,
    max_output_tokens: 16,
    tools: [{ type: 'function', ...weatherTool, strict: false }],
    input: [
      { role: 'system', content: 'Be brief' },
      {
        role: 'user',
        content: [
          { type: 'input_text', text: 'Look' },
          { type: 'input_image', image_url: 'data:image/png;base64,AAAA', detail: 'auto' },
        ],
      },
    ],
  })
})

const plain = (content) => [
  { role: 'assistant', content },
  { ...call, id: undefined },
]

test.for([
  ['as given', reasoning, 'Checking.', [reasoning, message, call]],
  ['as plain text once the text has changed', reasoning, 'Well. Checking.', plain('Well. Checking.')],
  [
    'as plain text when reasoning came unsealed',
    { ...reasoning, encrypted_content: null },
    'Checking.',
    plain('Checking.'),
  ],
])('output items go back %s', async ([, thought, text, expected]) => {
  const { provider, model } = await startModel(send(done(thought), delta, done(message), done(call), completed), env)
  const { calls, providerState } = await hear(model)
  const result = { role: 'tool', callId: calls[0].id, name: 'weather', text: 'Sunny' }
  await hear(model, {
    messages: [{ role: 'user', text: 'Hi' }, { role: 'assistant', text, calls, providerState }, result],
    tools: [],
  })

  expect(provider.requests[1].body.input.slice(1)).toEqual([
    ...expected,
    { type: 'function_call_output', call_id: 'call_1', output: 'Sunny' },
  ])
})

const incomplete = (reason) => ({ type: 'response.incomplete', response: { incomplete_details: { reason }, usage } })
const failed = (error) => ({ type: 'response.failed', response: { error } })

test.for([
  ['at its limit', [done(call), incomplete('max_output_tokens')], { finish: 'length', calls: [] }],
  ['by a filter', [incomplete('content_filter')], { finish: 'filtered' }],
  [
    'in a refusal',
    [{ type: 'response.refusal.delta', delta: ' No.' }, completed],
    { text: 'Checking. No.', finish: 'filtered' },
  ],
  ['with no ending', [done(message)], { error: { code: 'provider_truncated' } }],
  ['in failure', [failed(null)], { error: { code: 'provider_error' } }],
  ['in overflow', [failed({ code: 'context_length_exceeded' })], { error: { code: 'context_overflow' } }],
  ['in a flat error', [{ type: 'error', code: 'rate_limit_exceeded' }], { error: { code: 'provider_rate_limited' } }],
])('a stream that ends %s', async ([, frames, expected]) => {
  expect(await outcomeOf(send(delta, ...frames), env)).toMatchObject({ text: 'Checking.', ...expected })
})

test('output that comes only with the ending is not lost', async () => {
  const outcome = await outcomeOf(send({ ...completed, response: { output: [message, call] } }), env)
  expect(outcome).toMatchObject({ text: 'Checking.', calls: [{ id: 'call_1', name: 'weather', arguments: '{}' }] })
})
