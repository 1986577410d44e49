import { buffer } from 'node:stream/consumers'
import { serve } from '../../support/loopback.ts'
import { Answer } from '../rig/answer.ts'
import { texts } from '../rig/texts.ts'

const frame = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

const tokenFrames = texts.english.map((text) =>
  frame('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
)

/** Stands in for the rig's mock, and speaks Anthropic's Messages API. It writes the last planned answer all at once. */
export async function startAnthropic() {
  let answer
  const server = await serve(async (request, response) => {
    // The API may ask for the model's context window.
    if (request.method === 'GET') return response.writeHead(404).end()
    await buffer(request)
    const frames = [
      frame('message_start', { message: { role: 'assistant', content: [], usage: { input_tokens: 30 } } }),
      frame('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
      ...Array.from({ length: answer.tokens }, (_, index) => tokenFrames[answer.placeOf(index)]),
      frame('content_block_stop', { index: 0 }),
      frame('message_delta', { delta: { stop_reason: 'end_turn' }, usage: { output_tokens: answer.tokens } }),
      frame('message_stop'),
    ]
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.join(''))
  })
  return {
    env: {
      OPENAI_BASE_URL: `${server.url}/v1`,
      OPENAI_API_KEY: 'bench-key',
      MILLRACE_MODEL: 'claude-opus-5-6',
      MILLRACE_MODEL_API: 'messages',
    },
    plan(options) {
      answer = new Answer(options)
      return answer
    },
    close: server.close,
  }
}
