import { type PageContext, responseFormatSchema } from '@millrace/protocol'
import { z } from 'zod'
import {
  clientIdSchema,
  MOST_MESSAGES,
  modelSchema,
  type Part,
  retell,
  speakerNamer,
  toolSchema,
} from '../adapters/content.ts'
import { isClientCallId } from '../adapters/ids.ts'
import type { ClientCall, Decision } from '../adapters/thread.ts'
import type { FinishedCall, ThreadMessage } from '../adapters/unstored.ts'

const partSchema = z.looseObject({
  type: z.string(),
  text: z.string().nullish(),
  source: z.looseObject({ type: z.string(), value: z.string(), mimeType: z.string().nullish() }).nullish(),
  metadata: z.unknown().optional().describe("A file's name is read from its `filename`"),
})

/** Loose, since a snapshot gives messages back as they came. */
const messageSchema = z.looseObject({
  id: clientIdSchema.nullish(),
  role: z.string(),
  name: z.string().nullish(),
  content: z.union([z.string(), z.array(partSchema), z.looseObject({})]).nullish(),
  toolCalls: z
    .array(
      z.looseObject({
        id: z.string(),
        function: z.looseObject({ name: z.string(), arguments: z.string().nullish() }).nullish(),
      }),
    )
    .nullish(),
  toolCallId: z.string().nullish(),
  error: z.string().nullish(),
})

/** Strict, so that nobody believes that a call ran with arguments that they changed. */
export const decisionSchema = z.strictObject({ approved: z.boolean(), reason: z.string().nullish() })

export const agUiRequestSchema = z.object({
  threadId: clientIdSchema,
  runId: clientIdSchema.describe('A repeat attaches to the first answer'),
  messages: z.array(messageSchema).max(MOST_MESSAGES),
  context: z.array(z.object({ description: z.string(), value: z.string() })).nullish(),
  tools: z.array(toolSchema).nullish().describe('Frontend tools'),
  state: z.unknown().optional().describe('Shown to the model, as data'),
  forwardedProps: z
    .object({
      assistant: z.string().nullish(),
      model: modelSchema,
      stopOnDisconnect: z.boolean().nullish(),
      responseFormat: responseFormatSchema.optional(),
    })
    .nullish(),
  resume: z
    .array(
      z.object({
        interruptId: z.string(),
        status: z.enum(['resolved', 'cancelled']),
        payload: z.union([z.boolean(), decisionSchema]).nullish(),
      }),
    )
    .nullish(),
})

export type RunInput = z.infer<typeof agUiRequestSchema>

const roles = new Map<string, ThreadMessage['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
])

/** What the app shows the user, as data for this question. */
export function pageContext({ context, state }: RunInput): PageContext[] {
  const parts = (context ?? []).map(({ description, value }) => ({ name: description, text: value }))
  const json = JSON.stringify(state ?? {})
  return json === '{}' ? parts : [...parts, { name: "The state of the user's app, as JSON", text: json }]
}

export function threadMessages({ messages }: RunInput): ThreadMessage[] {
  const named = speakerNamer(messages)
  const awaited = new Map<string | null | undefined, FinishedCall>()
  return messages.flatMap((message) => {
    const answered = awaited.get(message.toolCallId)
    if (answered) answered.result = resultOf(message)
    const role = roles.get(message.role)
    if (!role) return []
    const calls = (message.toolCalls ?? []).flatMap(({ id, function: given }) => {
      if (!given) return []
      const call = { name: given.name, arguments: given.arguments ?? '', result: '' }
      awaited.set(id, call)
      return { call }
    })
    return { id: message.id, role, parts: [...named(message, partsOf(message.content)), ...calls] }
  })
}

/** A call that failed may have output too. */
function resultOf({ error, content }: RunInput['messages'][number]): string {
  const output = retell(partsOf(content))
  return error && output && error !== output ? `${error}\n${output}` : error || output
}

export function clientCallsIn(messages: RunInput['messages']): ClientCall[] {
  const results = new Map(messages.map((message) => [message.toolCallId, message]))
  const ids = messages.flatMap(({ toolCalls }) => toolCalls ?? []).map(({ id }) => id)
  return ids.filter(isClientCallId).map((toolCallId) => {
    const given = results.get(toolCallId)
    return {
      toolCallId,
      outcome: given && (given.error ? { error: resultOf(given) } : { result: resultOf(given) }),
    }
  })
}

function partsOf(content: RunInput['messages'][number]['content']): Part[] {
  if (Array.isArray(content)) return content.map(toPart)
  if (!content) return []
  return [{ text: typeof content === 'string' ? content : JSON.stringify(content) }]
}

function toPart({ type, text, source, metadata }: z.infer<typeof partSchema>): Part {
  if (type === 'text') return { text: text ?? '' }
  if (!source || (type !== 'image' && type !== 'document')) return { unsupported: type }
  const name = (metadata as { filename?: unknown } | null | undefined)?.filename
  return {
    url: source.type === 'data' ? `data:${source.mimeType ?? ''};base64,${source.value}` : source.value,
    name: typeof name === 'string' ? name : undefined,
  }
}

export function decisionsIn({ resume }: RunInput): Decision[] {
  return (resume ?? []).map(({ interruptId, status, payload }) => ({
    approvalId: interruptId,
    approve: status === 'resolved' && (typeof payload === 'boolean' ? payload : (payload?.approved ?? true)),
  }))
}
