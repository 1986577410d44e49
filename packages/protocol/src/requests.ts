import { z } from 'zod'
import { MOST_ATTACHMENTS } from './files.ts'

/** `null` means absent in every request. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional()
}

/** One too many shows that a list is too long, without checking each item of a huge one. */
function firstOfList(input: unknown): unknown {
  return Array.isArray(input) ? input.slice(0, MOST_ATTACHMENTS + 1) : input
}

const id = z.string().min(1).max(200)

export const attachmentSchema = z.strictObject({
  name: z.string().min(1).max(255),
  mediaType: z.string().max(255),
  data: z.string().describe('The file, in base64'),
})

const jsonSchema = z.record(z.string(), z.unknown())

export const clientToolSchema = z.strictObject({
  name: z.string().describe('1 to 64 letters, digits, `_` or `-`'),
  description: optional(z.string()),
  parameters: optional(jsonSchema).describe('A JSON Schema for an object'),
  strict: optional(z.boolean()).describe('`true`: a call reaches the client only if its arguments follow `parameters`'),
})

export const responseFormatSchema = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, "_" or "-"'),
  schema: jsonSchema.describe("The JSON Schema that the answer's text must follow"),
  description: optional(z.string()),
  strict: optional(z.boolean()).describe("OpenAI's strict mode"),
})

export const pageContextSchema = z.strictObject({ name: z.string().min(1).max(2000), text: z.string() })

export const askSchema = z
  .strictObject({
    message: optional(z.string()).describe(
      'The question; required unless `regenerate` or `retry` is given. It may be empty if there are attachments',
    ),
    sessionId: optional(id).describe('Continue this session; absent starts a new one'),
    assistant: optional(id).describe("One of `GET /v1/assistants`; absent takes the session's, or else the default"),
    model: optional(id).describe("One of the assistant's models; absent takes the session's, or else the default"),
    context: optional(z.preprocess(firstOfList, z.array(pageContextSchema).max(MOST_ATTACHMENTS))).describe(
      'The page or selection that the user has open. The model gets it as data, with this question only',
    ),
    attachments: optional(z.preprocess(firstOfList, z.array(attachmentSchema).max(MOST_ATTACHMENTS))).describe(
      'Images and text files',
    ),
    parentAnswerId: optional(id).describe(
      'The answer in `sessionId` that the question follows; absent takes the end of the current branch',
    ),
    edit: optional(id).describe("A question's id: ask `message` in its place, on a new branch"),
    regenerate: optional(id).describe("A question's id: answer it again, on a new branch"),
    retry: optional(id).describe(
      "An ended answer's id: as `regenerate`, but go on from that answer's last tool result",
    ),
    tools: optional(z.array(clientToolSchema)).describe('Up to 128 tools that the client runs, for this answer'),
    responseFormat: optional(responseFormatSchema).describe('Text that fails it ends in the error `invalid_output`'),
    stopOnDisconnect: optional(z.boolean()).describe('Stop when the last reader leaves'),
  })
  .check(({ value, issues }) => {
    const refuse = (field: string, message: string) =>
      issues.push({ code: 'custom', input: value, path: [field], message })
    if (value.parentAnswerId !== undefined && (!value.sessionId || (value.edit ?? value.regenerate ?? value.retry))) {
      refuse('parentAnswerId', 'needs sessionId, and cannot be given with edit, regenerate or retry')
    } else if (value.regenerate !== undefined && value.retry !== undefined) {
      refuse('retry', 'cannot be given with regenerate')
    } else if (value.regenerate === undefined && value.retry === undefined) {
      if (value.message === undefined)
        refuse('message', 'is required unless regenerate is given; beside files it may be ""')
      else if (!/\S/.test(value.message) && !value.attachments?.length) refuse('message', 'must not be blank')
    } else if (
      value.message !== undefined ||
      value.edit !== undefined ||
      value.attachments?.length ||
      value.context?.length
    ) {
      refuse(
        value.retry ? 'retry' : 'regenerate',
        'answers the stored question again, so it takes no message, edit, attachments or context',
      )
    }
  })

export const approvalSchema = z.strictObject({ callId: id, approve: z.boolean() })

export const toolResultSchema = z
  .strictObject({
    callId: id,
    result: z.unknown().optional().describe('Text, or any JSON, which the model is given as text'),
    error: optional(z.string()).describe('In place of `result`: why the call failed'),
  })
  .refine(({ result, error }) => (error === undefined ? result !== undefined : (result ?? null) === null), {
    path: ['result'],
    error: 'give either result or error',
  })

export const signInCallbackSchema = z.strictObject({
  callback: z.string().min(1).max(16_384).describe('The address that the browser came back to, or its query'),
})

export const feedbackSchema = z.strictObject({
  rating: z.enum(['up', 'down']).nullable().describe('`null` withdraws the feedback'),
  comment: optional(z.string().max(10_000)),
})

export const sessionChangeSchema = z.strictObject({
  title: optional(z.string().regex(/\S/, 'must not be blank').max(200)),
  currentAnswerId: optional(id).describe('Switch to the newest branch that runs through this answer'),
})

export const sessionQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().optional().describe('`nextCursor` of the page before'),
  q: z.string().max(500).optional().describe('Words that the title, questions or answers must all hold'),
  unlisted: z.stringbool().optional().describe("`true` lists the sessions that OpenAI's protocols made, and no others"),
})

export type Attachment = z.infer<typeof attachmentSchema>
export type PageContext = z.infer<typeof pageContextSchema>
export type AskRequest = z.infer<typeof askSchema>
export type ApprovalRequest = z.infer<typeof approvalSchema>
export type ClientTool = z.infer<typeof clientToolSchema>
export type ToolResultRequest = z.infer<typeof toolResultSchema>
export type FeedbackRequest = z.infer<typeof feedbackSchema>
export type SessionChange = z.infer<typeof sessionChangeSchema>
export type SessionQuery = z.infer<typeof sessionQuerySchema>
