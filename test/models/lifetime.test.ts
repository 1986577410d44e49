import { getEventListeners } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { checkModel } from '../../packages/engine/src/model/catalog.ts'
import { Deadline } from '../../packages/engine/src/model/wire/exchange.ts'
import { hear, modelsFrom, outcomeOf, question, startCall, startModel } from './support.ts'

function repeat(reply, bytes) {
  const timer = setInterval(() => reply.raw(bytes), 10)
  reply.response.on('close', () => clearInterval(timer))
}

describe('deadlines', () => {
  const impatient = { MILLRACE_MODEL_FIRST_TOKEN_SECONDS: '0.1' }
  const quickToStall = { MILLRACE_MODEL_STALL_SECONDS: '0.1' }

  test.for([
    ['sends no headers', () => {}],
    ['sends only comments', (reply) => repeat(reply, ': busy\n\n')],
    ['sends only empty deltas', (reply) => repeat(reply, 'data: {"choices":[{"delta":{"content":""}}]}\n\n')],
  ])('a provider that %s times out and is hung up on', async ([, script]) => {
    const { provider, model } = await startModel(script, impatient)
    expect((await hear(model)).error).toMatchObject({ code: 'provider_timeout', retryable: true })
    await expect.poll(() => provider.requests.every(({ closed }) => closed)).toBe(true)
  })

  test('a stall after the first token times out, whatever comments come', async () => {
    const outcome = await outcomeOf((reply) => repeat(reply.text('a'), ': busy\n\n'), quickToStall)
    expect(outcome).toMatchObject({ text: 'a', error: { code: 'provider_timeout', details: { accepted: true } } })
  })

  test('the stall deadline does not apply before the first token', async () => {
    const late = (reply) => setTimeout(() => reply.delta({ content: 'a' }, 'stop').end(), 250)
    expect((await outcomeOf((reply) => late(reply.delta({ role: 'assistant' })), quickToStall)).finish).toBe('stop')
  })

  test('silence after a finish reason or a refusal changes neither', async () => {
    expect((await outcomeOf((reply) => reply.delta({ content: 'a' }, 'stop'), quickToStall)).finish).toBe('stop')
    const refused = await outcomeOf((reply) => reply.response.writeHead(401).write('{'), quickToStall)
    expect(refused.error.code).toBe('provider_auth')
  })

  test('a deadline moves with each token, and its timer does not', () => {
    vi.useFakeTimers()
    onTestFinished(() => vi.useRealTimers())
    const setTimer = vi.spyOn(globalThis, 'setTimeout')
    const onPassed = vi.fn()
    const deadline = new Deadline(5000, onPassed)
    for (let token = 0; token < 1000; token++) {
      deadline.extend(1000)
      vi.advanceTimersByTime(10)
    }
    vi.advanceTimersByTime(989)
    expect(onPassed).not.toHaveBeenCalled()
    vi.advanceTimersByTime(1)
    expect(onPassed).toHaveBeenCalledOnce()
    expect(setTimer.mock.calls.length).toBeLessThan(20)
    setTimer.mockRestore()
  })
})

describe('an abort', () => {
  const reason = new Error('stopped')

  test('before the connection is made sends nothing', async () => {
    const { provider, model } = await startModel()
    expect((await hear(model, question, AbortSignal.abort(reason))).error).toBe(reason)
    const controller = new AbortController()
    const call = startCall(model, question, controller.signal)
    controller.abort(reason)
    expect((await call.ended).error).toBe(reason)
    await hear(model)
    expect(provider.requests).toHaveLength(1)
  })

  test.for(['', 'a'])('after the text %j closes the request', async (text) => {
    const { provider, model } = await startModel((reply) => text && reply.text(text))
    const controller = new AbortController()
    const call = startCall(model, question, controller.signal)
    await expect.poll(() => [provider.requests.length, call.heard.text]).toEqual([1, text])
    controller.abort(reason)
    expect((await call.ended).error).toBe(reason)
    await expect.poll(() => provider.requests[0].closed).toBe(true)
  })

  test('from inside the sink, or an error thrown there, ends the call at that token', async () => {
    const { model } = await startModel((reply) => reply.text('a', 'b').finish())
    const controller = new AbortController()
    const aborting = vi.fn(() => controller.abort(reason))
    await expect(model.call(question, { text: aborting }, controller.signal)).rejects.toBe(reason)
    const throwing = vi.fn(() => controller.signal.throwIfAborted())
    await expect(model.call(question, { text: throwing }, new AbortController().signal)).rejects.toBe(reason)
    expect([aborting.mock.calls, throwing.mock.calls]).toEqual([[['a']], [['a']]])
  })
})

describe('resources', () => {
  test('calls reuse connections and leave no listener', async () => {
    const { provider, model } = await startModel()
    const connected = vi.fn()
    provider.server.on('connection', connected)
    const { signal } = new AbortController()
    for (let call = 0; call < 20; call++) await hear(model, question, signal)
    expect(connected.mock.calls.length).toBeLessThan(5)
    expect(getEventListeners(signal, 'abort')).toEqual([])
  })

  test('a quiet stream holds nothing of its request', async () => {
    setFlagsFromString('--expose-gc')
    const collectGarbage = runInNewContext('gc')
    const { model } = await startModel((reply) => reply.text('a'))
    const start = () => {
      const image = { mediaType: 'image/png', base64: 'AAAA' }
      const request = { messages: [{ role: 'user', text: 'Look', images: [image] }], tools: [] }
      return { call: startCall(model, request), held: [new WeakRef(request), new WeakRef(image)] }
    }
    const { call, held } = start()
    await expect.poll(() => call.heard.text).toBe('a')
    await setImmediate()
    collectGarbage()
    expect(held.map((reference) => reference.deref())).toEqual([undefined, undefined])
  })

  test('requests go through HTTP_PROXY, side by side', async () => {
    const { provider: proxy } = await startModel((reply) => reply.text('a'))
    const [model] = modelsFrom({ OPENAI_BASE_URL: 'http://llm.invalid/v1', MILLRACE_MODEL: 'm', HTTP_PROXY: proxy.url })
    const calls = [startCall(model), startCall(model)]
    await expect.poll(() => calls.map(({ heard }) => heard.text)).toEqual(['a', 'a'])
    expect(proxy.requests[0].path).toBe('http://llm.invalid/v1/chat/completions')
  })
})

test('a check passes at the first token, and otherwise says what is wrong', async () => {
  const { provider, model } = await startModel((reply) => reply.text('OK'))
  expect(await checkModel(model)).toBeUndefined()
  provider.script = (reply) => reply.refuse(404, { code: 'model_not_found' })
  expect(await checkModel(model)).toEqual({
    detail: 'The model provider refused the request. (HTTP 404 model_not_found)',
    fix: expect.stringMatching(/MILLRACE_MODEL.*OPENAI_BASE_URL/),
  })
  provider.script = (reply) => reply.refuse(401, { code: 'invalid_api_key' })
  expect((await checkModel(model)).fix).toContain('OPENAI_API_KEY')
  provider.script = () => {}
  expect(await checkModel(model, 50)).toEqual({ detail: 'The model provider gave no answer in 0.05 s.' })
})
