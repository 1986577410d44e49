import type { Ask } from '@millrace/engine'
import type { AskRequest } from '@millrace/protocol'
import { z } from 'zod'
import {
  MOST_MESSAGES,
  modelSchema,
  type Part,
  readContent,
  readResult,
  retell,
  speakerNamer,
  storable,
  TEXT_PARTS,
} from '../adapters/content.ts'
import { type Brought, readHistory } from '../adapters/history.ts'
import { clientToolsOf, modelOptionsOf, optionNames, optionSchemas, refuseUnhonoured } from './options.ts'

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

/** LangChain leaves these in a message that another provider wrote. Its calls are also in `tool_calls`. */
const SKIPPED_PARTS = ['reasoning', 'thinking', 'redacted_thinking', 'tool_use', 'tool_call']

const partSchema = z.object({
  type: z.string(),
  text: z.string().nullish(),
  refusal: z.string().nullish(),
  image_url: z.union([z.object({ url: z.string() }), z.string()]).nullish(),
  file: z.object({ filename: z.string().nullish(), file_data: z.string().nullish() }).nullish(),
})

const messageSchema = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  name: z.string().nullish().describe('The speaker, whose name opens the text'),
  refusal: z.string().nullish(),
  audio: z.unknown().optional(),
  function_call: z.unknown().optional(),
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
  refuseUnhonoured(request, neutralValues)
  const { context, ...question } = readHistory(toBrought(request.messages), 'messages')
  return {
    ...question,
    model: request.model || undefined,
    stopOnDisconnect: true,
    unlisted: true,
    tools: clientToolsOf(request),
    optionNames,
    options: {
      context,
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

function partsOf({ role, content, refusal, audio, function_call: oldCall, tool_calls: calls }: ChatMessage): Part[] {
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
  const kept = parts.filter(({ type }) => role !== 'assistant' || !SKIPPED_PARTS.includes(type)).map(toPart)
  if (refusal && refusal !== content) kept.push({ text: refusal })
  if (audio) kept.push({ unsupported: 'audio' })
  if (oldCall && !calls?.length) kept.push({ unsupported: 'function_call' })
  return kept
}

function toPart({ type, text, refusal, image_url: image, file }: z.infer<typeof partSchema>): Part {
  if (TEXT_PARTS.includes(type)) return { text: text || refusal || '' }
  if (type === 'image_url') return { url: typeof image === 'string' ? image : (image?.url ?? '') }
  return type === 'file' ? { url: file?.file_data ?? '', name: file?.filename } : { unsupported: type }
}

function toBrought(messages: ChatMessage[]): Brought[] {
  const named = speakerNamer(messages)
  const questionIndex = messages.findLastIndex(({ role }) => role === 'user')
  return messages.map((message, index) => {
    const { role, tool_calls: calls, tool_call_id: callId } = message
    const field = `messages[${index}]`
    if (role === 'tool')
      return { role, callId: callId ?? '', text: readResult(partsOf(message), field, index < questionIndex) }
    const parts = named(message, partsOf(message))
    if (role === 'user') return { role, content: readContent(parts, field) }
    if (role !== 'assistant') return { role: 'system', text: retell(parts) }
    return { role, text: retell(parts), calls: (calls ?? []).map(({ id, function: call }) => ({ id, ...call })) }
  })
}
