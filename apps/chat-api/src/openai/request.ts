import { isDeepStrictEqual } from 'node:util'
import type { Ask, Image, Message } from '@millrace/engine'
import { fileText, isImage, isWritten, questionText, readAttachment } from '@millrace/engine'
import { type AskRequest, wellFormed } from '@millrace/protocol'
import { z } from 'zod'
import { MOST_MESSAGES, modelSchema, type Part, readContent, readQuestion, textOf } from '../adapters/content.ts'
import { refusal } from '../http/problems.ts'
import { clientToolsOf, modelOptionsOf, optionNames, optionSchemas } from './options.ts'

/** Parameters that would change the result and cannot be honoured, each with the values that change nothing. */
const neutralValues: Record<string, unknown[]> = {
  n: [1],
  repetition_penalty: [1],
  top_k: [0, -1],
  min_p: [0],
  logit_bias: [{}],
  logprobs: [false],
  top_logprobs: [0],
  functions: [[]],
  function_call: ['auto', 'none'],
  modalities: [['text']],
  audio: [],
  verbosity: ['medium'],
  web_search_options: [],
}

const partSchema = z.object({
  type: z.string(),
  text: z.string().nullish(),
  refusal: z.string().nullish(),
  image_url: z.union([z.object({ url: z.string() }), z.string()]).nullish(),
  file: z.object({ filename: z.string().nullish(), file_data: z.string().nullish() }).nullish(),
})

const storable = z.string().overwrite(wellFormed)

const messageSchema = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_calls: z
    .array(z.object({ id: storable, function: z.object({ name: storable, arguments: storable }) }))
    .nullish(),
  tool_call_id: storable.nullish(),
})

export const completionRequestSchema = z
  .looseObject({
    model: modelSchema,
    messages: z
      .array(messageSchema)
      .min(1)
      .max(MOST_MESSAGES)
      .describe("The history. It ends with the user's question, or with the results of calls"),
    stream: z.boolean().nullish(),
    stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
    store: z.boolean().nullish().describe('`false` keeps the exchange only for as long as it can be resumed'),
    temperature: z.number().min(0).max(2).nullish(),
    top_p: z.number().min(0).max(1).nullish(),
    max_completion_tokens: z.int().positive().nullish(),
    max_tokens: z.int().positive().nullish(),
    ...optionSchemas,
  })
  .describe(`Refused where they would change the result: ${Object.keys(neutralValues).join(', ')}`)

export type CompletionRequest = z.infer<typeof completionRequestSchema>
type ChatMessage = z.infer<typeof messageSchema>

export function toAsk(request: CompletionRequest): AskRequest & Omit<Ask, 'requestId' | 'requestHash'> {
  for (const [param, neutral] of Object.entries(neutralValues)) {
    const value = request[param] ?? undefined
    if (value === undefined || neutral.some((one) => isDeepStrictEqual(one, value))) continue
    throw refusal('invalid_request', `${param}: cannot be honoured here, and would change the result`, { param })
  }
  const { messages } = request
  const index = messages.findLastIndex(({ role }) => role === 'user')
  const question = messages[index]
  const converted = messages.map((message, at) => (at === index ? [] : toMessages(message, at, messages)))
  const { system = [], spoken = [] } = Object.groupBy(converted.slice(index + 1).flat(), ({ role }) =>
    role === 'system' ? role : 'spoken',
  )
  const last = messages.findLast(({ role }) => role !== 'system' && role !== 'developer')
  if (!question || (last !== question && (last?.role !== 'tool' || spoken.at(-1)?.role !== 'tool'))) {
    throw refusal('invalid_request', "messages: the last one must be the user's, or the result of a call", {
      param: 'messages',
    })
  }
  return {
    ...readQuestion(partsOf(question), `messages[${index}]`),
    model: request.model || undefined,
    stopOnDisconnect: true,
    unlisted: true,
    tools: clientToolsOf(request),
    afterQuestion: spoken,
    optionNames,
    options: {
      context: [...converted.slice(0, index).flat(), ...system],
      modelOptions: modelOptionsOf(request),
      endsAtClientCall: true,
      sampling: { temperature: request.temperature ?? undefined, topP: request.top_p ?? undefined },
      maxOutputTokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
      cannotApprove: true,
      withoutTools: request.function_call === 'none' || undefined,
    },
    ...(request.store === false && { temporary: true }),
  }
}

function partsOf({ content }: ChatMessage): Part[] {
  if (!Array.isArray(content)) return [{ text: content ?? '' }]
  return content.map(({ type, text, refusal, image_url: image, file }) => {
    if (type === 'text' || type === 'refusal') return { text: text ?? refusal ?? '' }
    if (type === 'image_url') return { url: typeof image === 'string' ? image : (image?.url ?? '') }
    return type === 'file' ? { url: file?.file_data ?? '', name: file?.filename } : { unsupported: type }
  })
}

/** As a provider takes them: none is blank, and each call is followed by its result. */
function toMessages(message: ChatMessage, index: number, all: ChatMessage[]): Message[] {
  if (message.role === 'tool') return []
  if (message.role === 'user') return userMessages(partsOf(message), `messages[${index}]`)
  const text = textOf(partsOf(message))
  if (message.role !== 'assistant') return isWritten(text) ? [{ role: 'system', text }] : []

  const results = new Map<unknown, string>()
  for (let next = all[++index]; next?.role === 'tool'; next = all[++index]) {
    results.set(next.tool_call_id, textOf(partsOf(next)))
  }
  const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({ id, ...call }))
  if (!isWritten(text) && calls.length === 0) return []
  return [
    { role: 'assistant', text, calls },
    ...calls.map(
      ({ id, name }): Message => ({ role: 'tool', callId: id, name, text: results.get(id) || '(No result.)' }),
    ),
  ]
}

function userMessages(parts: Part[], field: string): Message[] {
  const { message, attachments } = readContent(parts, field)
  const texts: string[] = []
  const images: Image[] = []
  for (const { info, bytes } of attachments.map(readAttachment)) {
    if (isImage(info)) images.push({ mediaType: info.mediaType, base64: bytes.toString('base64') })
    else texts.push(fileText(info, bytes))
  }
  const text = questionText(texts, message)
  return text || images.length > 0 ? [{ role: 'user', text, images }] : []
}
