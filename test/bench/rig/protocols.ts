import { randomUUID } from 'node:crypto'
import { createParser } from 'eventsource-parser'

const ENDING = Symbol('the proper ending')

const fromJson = (read) => (event) => (event.data === '[DONE]' ? undefined : read(JSON.parse(event.data)))

/** How each protocol asks, and what one of its events means: text, the `ENDING`, or nothing. */
export const protocols = {
  millrace: {
    path: '/v1/chat',
    body: (message) => ({ message }),
    read: ({ event, data }) => (event === undefined ? data : event === 'done' && ENDING),
  },
  completions: {
    path: '/v1/chat/completions',
    body: (content) => ({
      model: 'gpt-4o',
      stream: true,
      messages: [{ role: 'user', content }],
    }),
    read: fromJson(({ choices }) => (choices?.[0]?.finish_reason === 'stop' ? ENDING : choices?.[0]?.delta.content)),
  },
  aiSdk: {
    path: '/v1/ai-sdk/chat',
    body: (text) => ({
      id: randomUUID(),
      trigger: 'submit-message',
      messages: [{ id: randomUUID(), role: 'user', parts: [{ type: 'text', text }] }],
    }),
    read: fromJson(({ type, delta }) => (type === 'text-delta' ? delta : type === 'finish' && ENDING)),
  },
  agUi: {
    path: '/v1/ag-ui',
    body: (content) => ({
      threadId: randomUUID(),
      runId: randomUUID(),
      messages: [{ id: randomUUID(), role: 'user', content }],
      tools: [],
      context: [],
    }),
    read: fromJson(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : type === 'RUN_FINISHED' && ENDING)),
  },
}

/** Sends a request, and rejects unless the reply is the whole answer and one proper ending. */
export async function readAnswer(connection, request, answer, protocol = protocols.millrace) {
  let endings = 0
  const parser = createParser({
    onEvent(event) {
      const meaning = protocol.read(event)
      if (meaning === ENDING) endings++
      else if (meaning && endings > 0) throw new Error('Wrong answer: text came after its ending')
      else if (meaning) answer.accept(meaning)
      else if (event.event === 'session') Object.assign(answer, { ids: JSON.parse(event.data), firstEventId: event.id })
      else if (event.event === 'error') throw new Error(`The answer failed: ${event.data}`)
    },
  })
  await connection.send(request, (text) => parser.feed(text))
  answer.checkComplete()
  if (endings !== 1) throw new Error(`Wrong answer: it had ${endings} proper endings`)
}

export function ask(connection, answer, { token, protocol = protocols.millrace, fields }) {
  const body = JSON.stringify({ ...protocol.body(answer.question), ...fields })
  return readAnswer(connection, { path: protocol.path, token, body }, answer, protocol)
}

/** Asks, reads the whole answer, and gives the milliseconds from the question to its first token. */
export async function timeFirstToken(connection, answer, options) {
  const askedAt = performance.now()
  await ask(connection, answer, options)
  return answer.firstTokenAt - askedAt
}
