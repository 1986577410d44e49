import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { hear, outcomeOf, startCall, startModel } from './support.ts'

const respond = (status, type, body) => (reply) => reply.response.writeHead(status, { 'content-type': type }).end(body)

describe('a refused request', () => {
  test.for([
    [401, { code: 'invalid_api_key' }, 'provider_auth'],
    [403, {}, 'provider_auth'],
    [400, { message: 'API key not valid. Please pass a valid API key.' }, 'provider_auth'],
    [403, { message: 'Your input was flagged by moderation' }, 'provider_rejected'],
    [402, { code: 402 }, 'provider_quota'],
    [429, { code: 'insufficient_quota' }, 'provider_quota'],
    [400, { message: 'Your credit balance is too low' }, 'provider_quota'],
    [429, { message: 'You exceeded your current quota', status: 'RESOURCE_EXHAUSTED' }, 'provider_rate_limited'],
    [400, { code: 'context_length_exceeded' }, 'context_overflow'],
    [400, { type: 'exceed_context_size_error' }, 'context_overflow'],
    [400, { type: 'too_many_prompt_tokens' }, 'context_overflow'],
    [400, { message: "This model's maximum context length is 8192 tokens" }, 'context_overflow'],
    [400, { message: 'prompt is too long: 210000 tokens > 200000 maximum' }, 'context_overflow'],
    [
      400,
      { message: 'The input token count (9) exceeds the maximum number of tokens allowed (8)' },
      'context_overflow',
    ],
    [413, {}, 'context_overflow'],
    [400, { message: "Invalid 'tools[0].function.name': string too long" }, 'provider_rejected'],
    [400, { type: 'invalid_request_error', code: 'tool_use_failed' }, 'provider_error'],
    [404, 'model not found', 'provider_rejected'],
    [408, {}, 'provider_unavailable'],
    [500, null, 'provider_unavailable'],
    [529, { type: 'overloaded_error' }, 'provider_unavailable'],
    [307, {}, 'provider_bad_response'],
  ])('%i %j is %s, and is not repeated', async ([status, error, code]) => {
    const { provider, model } = await startModel((reply) => reply.refuse(status, error, { location: '/elsewhere' }))
    expect((await hear(model)).error).toMatchObject({ code, details: { accepted: false } })
    expect(provider.requests).toHaveLength(1)
  })

  test.for([
    [{ 'retry-after': '7' }, 7000],
    [{ 'retry-after': '7', 'retry-after-ms': '250' }, 250],
    [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{}, undefined],
  ])('with %j asks for a wait of %s ms', async ([headers, retryAfterMs]) => {
    const { error } = await outcomeOf((reply) => reply.refuse(429, {}, headers))
    expect(error.details.retryAfterMs).toBe(retryAfterMs)
  })

  test("is read from Gemini's array", async () => {
    const body = [{ error: { code: 429, status: 'RESOURCE_EXHAUSTED', details: [{}, { retryDelay: '1.5s' }] } }]
    const { error } = await outcomeOf(respond(429, 'application/json', JSON.stringify(body)))
    expect(error.details).toEqual({
      accepted: false,
      status: 429,
      objection: { isAboutImages: false },
      retryAfterMs: 1500,
      hint: 'HTTP 429 RESOURCE_EXHAUSTED',
    })
  })

  test("repeats none of the provider's words", async () => {
    const { error } = await outcomeOf((reply) => reply.refuse(401, { code: 'sk-123', message: 'Bad key sk-123' }))
    expect(JSON.stringify([error.message, error.stack, error])).not.toContain('sk-123')
  })

  test('is given up when its body has no end', async () => {
    const { provider, model } = await startModel(({ response }) => {
      const more = () => response.write('x'.repeat(10_000), (error) => error || setImmediate(more))
      response.writeHead(503)
      more()
    })
    expect((await hear(model)).error.code).toBe('provider_unavailable')
    await expect.poll(() => provider.requests[0].closed).toBe(true)
  })
})

describe('a reply that is no stream', () => {
  test.for([
    ['text/html', '<html>Sign in</html>', 'provider_bad_response'],
    ['text/event-stream', '<html>Sign in</html>', 'provider_bad_response'],
    ['application/json', '{"choices":[{"message":{"content":"Hi"}}]}', 'provider_bad_response'],
    ['text/plain', '', 'provider_bad_response'],
    ['application/json', '{"error":{"code":"insufficient_quota"}}', 'provider_quota'],
  ])('%s %j is %s', async ([type, body, code]) => {
    expect((await outcomeOf(respond(200, type, body))).error).toMatchObject({ code, details: { accepted: false } })
  })

  test('a stream under the wrong type is still read', async () => {
    const body = 'data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}'
    expect(await outcomeOf(respond(200, 'text/plain', body))).toMatchObject({ text: 'Hi', finish: 'stop' })
  })

  test('a connection that closes before the headers, or is refused, is provider_unavailable', async () => {
    const { provider, model } = await startModel((reply) => reply.response.destroy())
    const expected = { code: 'provider_unavailable', retryable: true, details: { accepted: false } }
    expect((await hear(model)).error).toMatchObject(expected)
    await provider.close()
    expect((await hear(model)).error).toMatchObject(expected)
  })
})

describe('an error inside a stream', () => {
  test.for([
    ['data: {"error":{"message":"boom","type":"server_error"}}', 'provider_unavailable'],
    ['data: {"error":{"type":"invalid_request_error","code":"tool_use_failed","status_code":400}}', 'provider_error'],
    ['data: {"error":{"type":"invalid_request_error","code":"invalid_prompt"}}', 'provider_rejected'],
    ['data: {"error":{"code":401}}', 'provider_auth'],
    ['data: {"error":{"code":408}}', 'provider_unavailable'],
    ['data: {"error":"boom"}', 'provider_error'],
    ['data: {"object":"error","message":"boom","code":400}', 'provider_rejected'],
    ['data: {"detail":"boom"}', 'provider_error'],
    ['data: upstream fell over', 'provider_error'],
    ['event: error\ndata: {"what":1}', 'provider_error'],
    ['event: error\ndata: boom', 'provider_error'],
    ['error: {"message":"boom"}', 'provider_error'],
    ['data: {"choices":[{"delta":{},"finish_reason":"error"}]}', 'provider_error'],
    ['data: {"choices":[{"delta":{},"error":{"code":502}}]}', 'provider_unavailable'],
    ['data: {"type":"error","error":{"type":"overloaded_error"}}', 'provider_unavailable'],
    ['data: {"choices":[{"finish_reason":"insufficient_system_resource"}]}', 'provider_unavailable'],
    ['data: {"error":{"code":"rate_limit_exceeded"}}', 'provider_rate_limited'],
    ['data: {"error":{"code":"insufficient_quota"}}', 'provider_quota'],
    ['data: {"error":{"code":"context_length_exceeded"}}', 'context_overflow'],
    ['data: {"choices":[{"delta":{"content":"lost', 'provider_truncated'],
  ])('%j is %s, and nothing after it counts', async ([frame, code]) => {
    const outcome = await outcomeOf((reply) => reply.text('one').raw(`${frame}\n\n`).text('two').finish())
    expect(outcome).toMatchObject({ text: 'one', error: { code, details: { accepted: true } } })
  })

  test('counts even after the finish reason', async () => {
    const outcome = await outcomeOf((reply) => reply.delta({}, 'stop').frame({ error: 'boom' }).end())
    expect(outcome.error.code).toBe('provider_error')
  })
})

describe('the end of a stream', () => {
  test('a stream cut at any byte before its finish reason is whole is truncated', async () => {
    const { provider, model } = await startModel()
    const stream = Buffer.from(
      'data: {"choices":[{"delta":{"content":"語"}}]}\n\ndata: {"choices":[{"finish_reason":"stop"}]}',
    )
    for (const length of stream.keys()) {
      provider.script = (reply) => reply.raw(stream.subarray(0, length)).end()
      expect((await hear(model)).error, `after ${length} bytes`).toMatchObject({ code: 'provider_truncated' })
    }
  })

  test.for([
    ['[DONE] alone', (reply) => reply.raw('data: [DONE]\n\n').end()],
    ['[DONE] on a response that stays open', (reply) => reply.raw('data: [DONE]\n\n')],
    ['a finish reason alone', (reply) => reply.delta({}, 'stop').end()],
    ['a finish reason and a cut frame', (reply) => reply.delta({}, 'stop').raw('data: {"usa').end()],
  ])('%s completes it', async ([, end]) => {
    expect(await outcomeOf((reply) => end(reply.text('a')))).toMatchObject({ text: 'a', finish: 'stop' })
  })

  test.for([
    [null, { error: { code: 'provider_truncated', retryable: true, details: { accepted: true } } }],
    ['stop', { finish: 'stop' }],
  ])('a reset after finish reason %s', async ([finishReason, expected]) => {
    const { provider, model } = await startModel((reply) => reply.delta({ content: 'a' }, finishReason))
    const connected = once(provider.server, 'connection')
    const call = startCall(model)
    await expect.poll(() => call.heard.text).toBe('a')
    const [socket] = await connected
    socket.resetAndDestroy()
    expect(await call.ended).toMatchObject(expected)
  })
})

describe('limits', () => {
  const mebibyte = 'x'.repeat(1024 * 1024)
  const fragment = { tool_calls: [{ index: 0, function: { arguments: mebibyte } }] }

  test.for([
    ['frameSize', (reply) => reply.raw(`data: ${mebibyte.repeat(9)}`)],
    ['toolCalls', (reply) => reply.calls(...Array(129).fill(['weather', {}]))],
    ['keptSize', (reply) => Array.from({ length: 5 }, () => reply.delta(fragment))],
  ])('a reply past %s is refused and closed', async ([limit, script]) => {
    const { provider, model } = await startModel(script)
    const { error } = await hear(model)
    expect(error).toMatchObject({ code: 'provider_bad_response', details: { hint: `past the limit ${limit}` } })
    await expect.poll(() => provider.requests[0].closed).toBe(true)
  })
})
