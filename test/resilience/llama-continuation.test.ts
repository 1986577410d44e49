import { json } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'
import { serve } from '../support/loopback.ts'
import { startStack } from '../support/stack.ts'

const ROW = '| 0 | 0 |\n'
const llama = {}
let server
let stack

/** Answers as llama.cpp's server does. Its first completion breaks after one row, and the whole answer has three. */
async function handle(request, response) {
  const send = (status, body) => response.writeHead(status).end(JSON.stringify(body))
  if (request.url === '/props') return send(200, { default_generation_settings: { n_ctx: 8192 } })
  if (request.method === 'GET') return send(404, {})
  const body = await json(request)
  if (request.url === '/apply-template') return llama.isOld ? send(200, { prompt: 'One,' }) : send(400, { error: {} })
  const last = body.messages.at(-1)
  const start = askedStart(last.content)
  const way = start ? 'marker' : body.continue_final_message && body.echo ? 'continuation' : 'question'
  llama.ways.push(way)
  const deltas = { question: [ROW], marker: [start, ROW, ROW], continuation: llama.continuation?.(last.content) }[way]
  if (!deltas) return send(400, { error: { message: 'Assistant response prefill is incompatible with this template' } })
  const frames = deltas.map((content) => ({ delta: { content } }))
  if (way !== 'question') frames.push({ delta: {}, finish_reason: 'stop' })
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(frames.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join(''))
}

beforeAll(async () => {
  server = await serve(handle)
  stack = await startStack({ env: { OPENAI_BASE_URL: server.url }, relay: false })
})
afterAll(() => Promise.all([stack.close(), server.close()]))

test.for([
  ['echoes and goes on', { continuation: (written) => [`${written}|`, ROW.slice(1), ROW] }, ['continuation'], 3],
  ['echoes a message that was whole', { continuation: (written) => [written] }, ['continuation'], 1],
  ['sends no echo', { continuation: () => ['|', ROW.slice(1), ROW] }, ['continuation', 'marker'], 3],
  ['refuses to continue', {}, ['continuation', 'marker'], 3],
  ['is too old to know the flag', { isOld: true }, ['marker'], 3],
])('an answer ends whole on a llama.cpp, known by its address alone, that %s', async ([, build, ways, rows]) => {
  Object.assign(llama, { ways: [], isOld: false, continuation: undefined }, build)
  const { text, ending } = await (await stack.user()).ask('A table of zeros')
  expect({ text, ending }).toEqual({ text: ROW.repeat(rows), ending: { reason: 'stop' } })
  expect(llama.ways).toEqual(['question', ...ways])
})
