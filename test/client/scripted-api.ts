import { text } from 'node:stream/consumers'
import { encodeEvent, encodeRetry } from '@millrace/protocol'
import { Client } from '@millrace/protocol/client'
import { onTestFinished } from 'vitest'
import { serve } from '../support/loopback.ts'

export const ids = { sessionId: 's', questionId: 'q', answerId: 'a' }
export const opening = [
  { type: 'session', data: ids },
  { type: 'metadata', data: { model: 'mock' } },
]
export const usage = { type: 'usage', data: { inputTokens: 1, outputTokens: 2, estimated: false } }
export const ending = [usage, { type: 'done', data: { reason: 'stop' } }]
export const texts = (...pieces) => pieces.map((data) => ({ type: 'text', data }))

/** The events after the request's cursor, as the API would send them. An event's id is its place, from 1. */
export function replay(events, request) {
  const after = Number(request.headers['last-event-id'] ?? 0)
  const frames = events.map((event, index) => encodeEvent(event, String(index + 1)))
  return Buffer.from(encodeRetry(1) + frames.slice(after).join(''))
}

export function openStream(response) {
  return response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' })
}

export function refuse(response, status, code, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/problem+json', ...headers })
  response.end(JSON.stringify({ status, code, title: code, detail: `Refused: ${code}` }))
}

/** A server that runs `script(request, response, attempt)`, and a client of it. Both last for one test. */
export async function scriptedApi(script, options = {}) {
  const requests = []
  const server = await serve(async (request, response) => {
    const { method, url, headers } = request
    const seen = { method, url, headers, body: await text(request), closed: false }
    response.on('close', () => Object.assign(seen, { closed: true }))
    script(seen, response, requests.push(seen))
  })
  onTestFinished(server.close)
  return { client: new Client({ url: server.url, token: 'token', ...options }), requests, url: server.url }
}
