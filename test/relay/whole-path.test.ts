import { buffer } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { serve } from '../support/loopback.ts'
import { nginxPath, startNginx } from '../support/nginx.ts'
import { startStack } from '../support/stack.ts'
import { createUser, Reading } from '../support/user.ts'
import { forTest } from './support.ts'

const exported = []
const collector = await serve(async (request, response) => {
  exported.push({ path: request.url, body: await buffer(request) })
  response.end()
})
const stack = {}
beforeAll(async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url }
  Object.assign(stack, await startStack({ env, relay: { env } }))
})
afterAll(() => Promise.all([stack.close(), collector.close()]))

test('a ticket lets a reader with no token follow an answer through the relay, once', async () => {
  const user = await stack.user()
  const { answerId } = (await user.ask('Hi')).ids
  const { ticket } = (await user.send('POST', `/v1/answers/${answerId}/tickets`)).body
  const url = `${stack.url}/v1/answers/${answerId}/events?ticket=${ticket}`
  expect((await new Reading(await fetch(url)).closed).text).toBe('Hello')
  expect((await fetch(url)).status).toBe(401)
})

describe.skipIf(!nginxPath)('behind nginx with default settings', () => {
  test.each(['relay', 'api'])('events from the %s arrive one by one', async (program) => {
    const nginx = await forTest(startNginx(stack[program].url))
    const { answer, reply } = await askAndHold(stack, await createUser(nginx.url))
    for (const word of ['one', ' two', ' three']) {
      reply.text(word)
      await answer.until(word)
    }
    reply.finish()
    expect(await answer.closed).toMatchObject({ text: 'one two three', ending: { reason: 'stop' }, aborted: false })
  })
})

test('a request has one id in both logs, and is one trace across both programs', async () => {
  stack.provider.script = (reply) => reply.text('a private answer').finish()
  const [traceId, parentId] = ['0af7651916cd43dd8448eb211c80319c', 'b7ad6b7169203331']
  const user = await stack.user()
  const answer = await user.ask('a private question', { traceparent: `00-${traceId}-${parentId}-01` })
  const requestId = answer.headers.get('x-request-id')
  for (const { lines } of [stack.relay, stack.api]) await expect.poll(() => lines.join()).toContain(requestId)

  // A shutdown sends the spans that are waiting. Protobuf keeps ids and text as they are.
  await Promise.all([stack.relay.close('SIGTERM'), stack.api.close('SIGTERM')])
  const sentBy = (name) => Buffer.concat(exported.map(({ body }) => body).filter((body) => body.includes(name)))
  const [relay, api] = [sentBy('millrace-relay'), sentBy('millrace-api')]
  const afterTraceId = relay.indexOf(traceId, 'hex') + 16
  const relaySpanId = relay.subarray(afterTraceId + 2, afterTraceId + 10)
  expect([relay.includes(traceId, 'hex'), relay.includes(parentId, 'hex')]).toEqual([true, true])
  expect([api.includes(traceId, 'hex'), api.includes(relaySpanId), api.includes(requestId)]).toEqual([true, true, true])
  expect(['answer', 'model call'].filter((name) => !api.includes(name))).toEqual([])
  expect(new Set(exported.map(({ path }) => path))).toEqual(new Set(['/v1/traces']))
  expect(`${relay}${api}`).not.toMatch(/private|eyJ/)
})
