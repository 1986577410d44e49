import { encodeEvent, encodeRetry } from '@millrace/protocol'
import { texts } from './texts.ts'

/** It offers to resume, as the API does, so that the relay keeps track of each reply. */
const HEAD =
  'HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nX-Millrace-Resume: heartbeat=15\r\nTransfer-Encoding: chunked\r\n\r\n'
const LAST_CHUNK = '0\r\n\r\n'
const ID = '5f0c1d7e9a3b4c2d8e6f7a1b'

const chunk = (text) => `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`

/** Builds every byte beforehand. Each event is an HTTP chunk of its own, as from a real server. */
function prebuild({ opening, token, ending }) {
  const build = (tokens) => {
    const frames = tokens.map((text, place) => Buffer.from(chunk(token(text, place))))
    const offsets = [0]
    for (const frame of frames) offsets.push(offsets.at(-1) + frame.length)
    return { frames, offsets, cycle: Buffer.concat(frames) }
  }
  return {
    opening: Buffer.from(HEAD + opening.map(chunk).join('')),
    ending: Buffer.from(ending.map(chunk).join('') + LAST_CHUNK),
    texts: Object.fromEntries(Object.entries(texts).map(([name, tokens]) => [name, build(tokens)])),
  }
}

function completionChunk(choices, usage = null) {
  const source = { created: 1767225600, model: 'gpt-4o-2024-08-06', service_tier: 'default' }
  const rest = { system_fingerprint: 'fp_7c2a91e4d0', choices, usage, obfuscation: 'Xq3vT8' }
  return `data: ${JSON.stringify({ id: `chatcmpl-${ID}Zk4Qw`, object: 'chat.completion.chunk', ...source, ...rest })}\n\n`
}

const delta = (fields, reason = null) =>
  completionChunk([{ index: 0, delta: fields, logprobs: null, finish_reason: reason }])

const completionEnding = (reason) => [
  delta({}, reason),
  completionChunk([], { prompt_tokens: 30, completion_tokens: 500, total_tokens: 530 }),
  'data: [DONE]\n\n',
]

export const providerWire = prebuild({
  opening: [delta({ role: 'assistant', content: '', refusal: null })],
  token: (content) => delta({ content }),
  ending: completionEnding('stop'),
})

export function toolCallReply({ name, input }, id) {
  const call = { index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }
  return HEAD + [delta({ tool_calls: [call] }), ...completionEnding('tool_calls')].map(chunk).join('') + LAST_CHUNK
}

const event = (type, data, place) => encodeEvent({ type, data }, `${ID}.1.${place}`)

export const chatApiWire = prebuild({
  opening: [encodeRetry(1000) + event('session', { sessionId: ID, questionId: ID, answerId: ID }, 0)],
  token: (text, place) => event('text', text, place),
  ending: [
    event('usage', { inputTokens: 30, outputTokens: 500, estimated: false }, 'u'),
    event('done', { reason: 'stop' }, 'd'),
  ],
})

export const SHORT_BODY = JSON.stringify({
  object: 'list',
  data: [{ id: 'gpt-4o', object: 'model', created: 1767225600, owned_by: 'millrace', default: true }],
})

export const shortReply = Buffer.from(
  `HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nKeep-Alive: timeout=75\r\nContent-Length: ${SHORT_BODY.length}\r\n\r\n${SHORT_BODY}`,
)
