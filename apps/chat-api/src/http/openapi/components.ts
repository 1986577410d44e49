import * as protocol from '@millrace/protocol'
import { z } from 'zod'
import { agUiRequestSchema } from '../ag-ui/request.ts'
import { aiSdkRequestSchema } from '../ai-sdk/request.ts'
import { completionRequestSchema } from '../openai/request.ts'
import { probeDataSchema } from '../probe-route.ts'

/** An event as a parser gives it, with its data read as JSON. */
function namedEvents(schemas: Record<string, z.ZodType>, fields: z.ZodRawShape): z.ZodObject[] {
  return Object.entries(schemas).map(([name, data]) =>
    z.object({ ...fields, event: z.literal(name), data }).meta({ title: `${name} event` }),
  )
}

const id = z.string().describe('Send it as `Last-Event-ID` to resume after this event')
const textEvent = z
  .object({ id, event: z.literal('message').optional(), data: z.string().describe('Answer text: plain, never JSON') })
  .meta({ title: 'text event' })

const schemas = {
  AskRequest: protocol.askSchema,
  Attachment: protocol.attachmentSchema,
  ApprovalRequest: protocol.approvalSchema,
  FeedbackRequest: protocol.feedbackSchema,
  SessionChange: protocol.sessionChangeSchema,
  AiSdkRequest: aiSdkRequestSchema,
  ChatCompletionRequest: completionRequestSchema,
  AgUiRequest: agUiRequestSchema,

  AnswerEvent: z
    .union([textEvent, ...namedEvents(protocol.eventSchemas, { id })])
    .describe('One event of an answer. The `data` of a named event is JSON'),
  ChangeEvent: z.union(namedEvents(protocol.changeSchemas, {})).describe('One change. Its `data` is JSON'),
  ProbeEvent: z.union(namedEvents({ tick: probeDataSchema, done: probeDataSchema }, {})),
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
  ModelList: protocol.modelListSchema,
  UsageReport: protocol.usageReportSchema,
  Export: protocol.exportSchema,
  Ticket: protocol.ticketSchema,
  Problem: protocol.problemSchema,
  Health: z.object({ status: z.string() }),
}

export type Component = keyof typeof schemas

const uri = (name: string): string => `#/components/schemas/${name}`

export function ref(name: Component): object {
  return { $ref: uri(name) }
}

/** Replies are described as inputs too, which leaves them open: a later version may add fields. */
export function componentSchemas(): Record<string, object> {
  const registry = z.registry<{ id: string }>()
  for (const [name, schema] of Object.entries(schemas)) registry.add(schema, { id: name })
  const generated = z.toJSONSchema(registry, { io: 'input', uri }).schemas
  return Object.fromEntries(Object.entries(generated).map(([name, { $schema, $id, ...schema }]) => [name, schema]))
}
