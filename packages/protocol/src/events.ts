import { z } from 'zod'

export const answerIdsSchema = z.object({ sessionId: z.string(), questionId: z.string(), answerId: z.string() })

export const omissionSchema = z.object({
  kind: z.enum(['turns', 'images', 'tool_results', 'tools', 'attachments']),
  reason: z.enum(['no_room', 'shortened', 'unsupported', 'refused', 'unusable', 'searched', 'unreadable']),
  count: z.int(),
  names: z.array(z.string()).optional().describe('Of up to ten of the images, tools or attachments'),
  warnings: z
    .array(z.string())
    .optional()
    .describe('A sentence on each of up to ten attachments that are unreadable in part'),
  questionIds: z.array(z.string()).optional().describe('Of the turns that were refused'),
})

export const waitingSchema = z.enum(['slow', 'retry', 'fallback'])

export const metadataSchema = z.object({
  model: z.string(),
  continued: z.enum(['restart', 'provider']).optional().describe('Marks the seam where the answer was picked up'),
  droppedTurns: z.int().optional().describe("How many of the oldest turns did not fit the model's context"),
  omitted: z.array(omissionSchema).optional().describe('All that the prompt lacks. It replaces any earlier list'),
  waiting: waitingSchema.optional().describe('Why no output comes. It holds until the next `metadata`, or the ending'),
})

export const toolSchema = z.object({
  callId: z.string(),
  name: z.string(),
  status: z.enum([
    'awaiting_approval',
    'awaiting_client',
    'awaiting_sign_in',
    'running',
    'succeeded',
    'failed',
    'denied',
  ]),
  cause: z
    .enum(['unknown_outcome', 'approval_expired', 'answer_ended'])
    .optional()
    .describe('On a `failed` call that may have taken effect, or a `denied` one that nobody denied'),
  byClient: z.literal(true).optional().describe("The tool is one of the question's own"),
  arguments: z.unknown().optional().describe('An object, or the text that the model wrote where that was not JSON'),
  url: z.string().optional().describe('Where the user signs in, on a call that is `awaiting_sign_in`'),
  progress: z.object({ progress: z.number(), total: z.number().optional(), message: z.string().optional() }).optional(),
  result: z.string().optional().describe('The text that the model was given'),
  expiresAt: z.string().optional().describe("When the wait for an approval, or for the client's result, runs out"),
})

export const citationSchema = z.object({
  index: z.int().describe('`[index]` in the text refers to this source'),
  title: z.string(),
  url: z.string().optional(),
  path: z.string().optional(),
  snippet: z.string().optional().describe('Of a document: the passage that the model was shown'),
  section: z.string().optional().describe('The headings above the passage'),
  page: z.int().optional().describe('The page, slide or sheet, from 1'),
  document: z
    .object({ collection: z.string(), path: z.string(), passage: z.int() })
    .optional()
    .describe('Where the passage is under `/v1/collections`'),
})

export const usageSchema = z.object({
  inputTokens: z.int(),
  outputTokens: z.int(),
  estimated: z.boolean(),
  reasoningTokens: z.int().optional(),
  cachedTokens: z.int().optional(),
  cost: z.number().optional(),
})

export const doneSchema = z.object({
  reason: z.enum(['stop', 'length', 'filtered', 'tool_limit', 'tool_calls', 'cancelled']),
  cause: z.literal('budget').optional().describe('With `length`, where what a budget had left set the limit'),
})

export const failureSchema = z.object({ code: z.string(), message: z.string(), retryable: z.boolean() })

/** The JSON data of each named event. Answer text travels as unnamed events, and is never JSON. */
export const eventSchemas = {
  session: answerIdsSchema,
  metadata: metadataSchema,
  reasoning: z.object({ text: z.string() }),
  tool: toolSchema,
  citation: citationSchema,
  usage: usageSchema,
  done: doneSchema,
  error: failureSchema,
}

export type AnswerIds = z.infer<typeof answerIdsSchema>
export type Omission = z.infer<typeof omissionSchema>
export type Waiting = z.infer<typeof waitingSchema>
export type Metadata = z.infer<typeof metadataSchema>
export type ToolUpdate = z.infer<typeof toolSchema>
export type Citation = z.infer<typeof citationSchema>
export type Usage = z.infer<typeof usageSchema>
export type DoneReason = z.infer<typeof doneSchema>['reason']
export type Failure = z.infer<typeof failureSchema>

export type EventOf<Schemas> = { [Name in keyof Schemas]: { type: Name; data: z.infer<Schemas[Name]> } }[keyof Schemas]
export type AnswerEvent = { type: 'text'; data: string } | EventOf<typeof eventSchemas>
export type Ending = Extract<AnswerEvent, { type: 'done' | 'error' }>

/** The events of `GET /v1/events`. They only announce a change: read the session or the answer for its content. */
export const changeSchemas = {
  ready: z.object({}).describe('Sent first. Every later change is announced, so this is the time to read afresh'),
  answer: answerIdsSchema.extend({ status: z.enum(['running', 'done', 'error']) }),
  session: z.object({ sessionId: z.string(), change: z.enum(['updated', 'deleted']) }),
}

export type Change = EventOf<typeof changeSchemas>
