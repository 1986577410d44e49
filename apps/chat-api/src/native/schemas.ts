import * as protocol from '@millrace/protocol'
import { z } from 'zod'
import { describeSchema } from '../http/openapi.ts'
import { named } from '../http/route.ts'

// The names under which the OpenAPI document lists the protocol's schemas.
for (const [name, schema] of Object.entries({
  AskRequest: protocol.askSchema,
  Attachment: protocol.attachmentSchema,
  ApprovalRequest: protocol.approvalSchema,
  ClientTool: protocol.clientToolSchema,
  ResponseFormat: protocol.responseFormatSchema,
  ToolResultRequest: protocol.toolResultSchema,
  FeedbackRequest: protocol.feedbackSchema,
  SessionChange: protocol.sessionChangeSchema,
  AnswerIds: protocol.answerIdsSchema,
  Metadata: protocol.metadataSchema,
  ToolUpdate: protocol.toolSchema,
  Citation: protocol.citationSchema,
  Usage: protocol.usageSchema,
  Done: protocol.doneSchema,
  Failure: protocol.failureSchema,
  Answer: protocol.answerSchema,
  Question: protocol.questionSchema,
  Session: protocol.sessionSchema,
  SessionSummary: protocol.sessionSummarySchema,
  SessionPage: protocol.sessionPageSchema,
  Model: protocol.modelListSchema.shape.data.element,
  AssistantList: protocol.assistantListSchema,
  ModelList: protocol.modelListSchema,
  UsageReport: protocol.usageReportSchema,
  Export: protocol.exportSchema,
  Ticket: protocol.ticketSchema,
})) {
  named(name, schema)
}

/** Events as a parser gives them: their data is a string, which holds JSON. */
export function namedEvents(schemas: Record<string, z.ZodType>, fields: z.ZodRawShape = {}): z.ZodObject[] {
  return Object.entries(schemas).map(([name, schema]) => {
    const data = z.string().meta({ contentMediaType: 'application/json', contentSchema: describeSchema(schema) })
    return z.object({ ...fields, event: z.literal(name), data }).meta({ title: `${name} event` })
  })
}

const id = z.string().describe('Send it as `Last-Event-ID` to resume after this event')
const textEvent = z
  .object({ id, event: z.literal('message').optional(), data: z.string().describe('Answer text: plain, never JSON') })
  .meta({ title: 'text event' })

export const answerEventSchema = named(
  'AnswerEvent',
  z
    .union([textEvent, ...namedEvents(protocol.eventSchemas, { id })])
    .describe('One event of an answer. The `data` of a named event is JSON'),
)

export const changeEventSchema = named(
  'ChangeEvent',
  z.union(namedEvents(protocol.changeSchemas)).describe('One change. Its `data` is JSON'),
)
