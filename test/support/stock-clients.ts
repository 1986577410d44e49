import { randomUUID } from 'node:crypto'
import { HttpAgent } from '@ag-ui/client'
import { DefaultChatTransport, readUIMessageStream } from 'ai'
import OpenAI from 'openai'
import { createUser } from './user.ts'

const openAi = (url, apiKey) => new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0 })
const completion = (content) => ({ model: 'mock', messages: [{ role: 'user', content }] })

async function readNative(reading) {
  const { aborted, text, types, events, ending } = await reading.closed
  if (aborted) throw new Error('The stream was aborted')
  const reasoning = reading.all('reasoning').map((data) => data.text)
  const others = events.filter(({ type }) => type !== 'text' && type !== 'reasoning')
  return { text, parsed: { types, others, reasoning: reasoning.join(''), ending } }
}

/**
 * Clients that neither resume nor retry. Each takes `(url, token, message)`, and resolves with the answer's `text` and
 * all that it `parsed`.
 */
export const stockClients = {
  async 'fetch of a stream'(url, token, message) {
    const user = await createUser(url, {}, token)
    return readNative(await user.stream('POST', '/v1/chat', { message }))
  },

  async 'fetch of JSON'(url, token, message) {
    const user = await createUser(url, {}, token)
    const { status, body } = await user.send('POST', '/v1/chat', { message }, { accept: 'application/json' })
    if (status !== 200) throw Object.assign(new Error(`${status} ${body.code}`), { status })
    return { text: body.text, parsed: body }
  },

  async 'streamed Chat Completions'(url, token, message) {
    const request = { ...completion(message), stream_options: { include_usage: true } }
    const { choices, usage } = await openAi(url, token).chat.completions.stream(request).finalChatCompletion()
    const [{ message: reply, finish_reason }] = choices
    return { text: reply.content, parsed: { finish_reason, usage } }
  },

  async 'Chat Completions'(url, token, message) {
    const parsed = await openAi(url, token).chat.completions.create(completion(message))
    return { text: parsed.choices[0].message.content, parsed }
  },

  async 'streamed Responses'(url, token, input) {
    const stream = openAi(url, token).responses.stream({ model: 'mock', input })
    const events = await Array.fromAsync(stream)
    if (events.some((event, index) => event.sequence_number !== index)) throw new Error('An event is out of sequence')
    const deltas = events.flatMap(({ type, delta }) => (type === 'response.output_text.delta' ? delta : []))
    return { text: deltas.join(''), parsed: await stream.finalResponse() }
  },

  async Responses(url, token, input) {
    const parsed = await openAi(url, token).responses.create({ model: 'mock', input })
    return { text: parsed.output_text, parsed }
  },

  async 'the AI SDK'(url, token, message) {
    const headers = { authorization: `Bearer ${token}` }
    const stream = await new DefaultChatTransport({ api: `${url}/v1/ai-sdk/chat`, headers }).sendMessages({
      chatId: randomUUID(),
      trigger: 'submit-message',
      messages: [{ id: 'question', role: 'user', parts: [{ type: 'text', text: message }] }],
    })
    const parsed = (await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }))).at(-1)
    if (!parsed.metadata.reason) throw new Error('The stream had no finish')
    return { text: parsed.parts.map((part) => (part.type === 'text' ? part.text : '')).join(''), parsed }
  },

  async 'AG-UI'(url, token, content) {
    const agent = new HttpAgent({ url: `${url}/v1/ag-ui`, headers: { authorization: `Bearer ${token}` } })
    agent.addMessage({ id: 'question', role: 'user', content })
    const events = []
    // Left to itself, the client would print each failure.
    function onRunFailed({ error }) {
      events.push(error)
      return { stopPropagation: true }
    }
    await agent.runAgent({}, { onEvent: ({ event }) => void events.push(event), onRunFailed })
    const last = events.at(-1)
    if (last.type !== 'RUN_FINISHED') throw new Error(last.message ?? 'The run did not finish')
    const texts = agent.messages.map((message) => (message.role === 'assistant' ? (message.content ?? '') : ''))
    return { text: texts.join(''), parsed: { messages: agent.messages, last } }
  },
}

/** Asks at one address, and follows the answer with a GET at another. */
export async function followByGet(askUrl, url, token, message) {
  const asked = await (await createUser(askUrl, {}, token)).open(message)
  return readNative(await (await createUser(url, {}, token)).follow(asked.ids.answerId))
}
