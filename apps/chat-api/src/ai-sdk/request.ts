import { askSchema, type ClientTool, responseFormatSchema } from '@millrace/protocol'
import { z } from 'zod'
import { clientIdSchema, MOST_MESSAGES, modelSchema, toolSchema } from '../adapters/content.ts'
import { isClientCallId } from '../adapters/ids.ts'
import type { ClientCall, Decision } from '../adapters/thread.ts'
import type { ThreadMessage } from '../adapters/unstored.ts'

const partSchema = z.object({
  type: z.string(),
  text: z.string().nullish(),
  url: z.string().nullish().describe('Of a `file` part: a base64 `data:` URL'),
  filename: z.string().nullish(),
  state: z.string().nullish(),
  toolCallId: z.string().nullish(),
  toolName: z.string().nullish(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  errorText: z.string().nullish(),
  approval: z.object({ id: z.string(), approved: z.boolean().nullish() }).nullish(),
})

const messageSchema = z.object({
  id: clientIdSchema.nullish(),
  role: z.enum(['system', 'user', 'assistant']),
  parts: z.array(partSchema),
})

export const aiSdkRequestSchema = z.object({
  id: clientIdSchema.describe("The chat's id, which the client chooses"),
  messages: z.array(messageSchema).max(MOST_MESSAGES).nullish(),
  message: messageSchema.nullish().describe('The last message alone, in place of `messages`'),
  trigger: z.string().nullish().describe('`submit-message` or `regenerate-message`'),
  messageId: clientIdSchema.nullish().describe('The message that is edited, regenerated or holds an approval'),
  system: z.string().nullish().describe("Instructions that follow the operator's"),
  // Apps add fields of their own to the body, so one of another shape is not meant for Millrace.
  assistant: z.string().optional().catch(undefined),
  model: modelSchema,
  tools: z
    .union([z.array(toolSchema), z.record(z.string(), toolSchema.omit({ name: true }))])
    .nullish()
    .describe('Tools that the client runs: a list, or by name as assistant-ui sends them'),
  responseFormat: responseFormatSchema.nullish(),
  context: askSchema.shape.context.catch(undefined),
  stopOnDisconnect: z.boolean().nullish().describe('Stop when the last reader leaves'),
})

export type UiMessage = z.infer<typeof messageSchema>

export function toThreadMessage({ id, role, parts }: UiMessage): ThreadMessage {
  return {
    id,
    role,
    parts: parts.flatMap(
      ({ type, text, url, filename, toolName, input, output, errorText }): ThreadMessage['parts'] => {
        if (type === 'text') return [{ text: text ?? '' }]
        if (type === 'file') return [{ url: url ?? '', name: filename }]
        const name = type.startsWith('tool-') ? type.slice('tool-'.length) : toolName
        if (!name) return []
        const result = errorText ?? (typeof output === 'string' ? output : (JSON.stringify(output) ?? ''))
        return [{ call: { name, arguments: JSON.stringify(input ?? {}), result } }]
      },
    ),
  }
}

export function toolsIn({ tools }: z.infer<typeof aiSdkRequestSchema>): ClientTool[] {
  return Array.isArray(tools) ? tools : Object.entries(tools ?? {}).map(([name, tool]) => ({ name, ...tool }))
}

export function clientCallsIn({ parts }: UiMessage): ClientCall[] {
  return parts.flatMap(({ toolCallId, state, output: result, errorText }) => {
    if (!toolCallId || !isClientCallId(toolCallId)) return []
    if (state === 'output-error') return { toolCallId, outcome: { error: errorText ?? '' } }
    return { toolCallId, outcome: state === 'output-available' ? { result } : undefined }
  })
}

/** Only the decisions are read. The stored call is what runs, whatever input the client shows for it. */
export function decisionsIn({ parts }: UiMessage): Decision[] {
  return parts.flatMap(({ state, approval }) =>
    state === 'approval-responded' && approval ? { approvalId: approval.id, approve: approval.approved === true } : [],
  )
}
