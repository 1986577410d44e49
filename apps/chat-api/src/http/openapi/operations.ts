import { sessionQuerySchema } from '@millrace/protocol'
import { z } from 'zod'
import { probeQuerySchema } from '../probe-route.ts'
import { type Component, ref } from './components.ts'

/** Schemas by media type. */
export type Content = Record<string, object>

export interface Operation {
  operationId: string
  summary: string
  header?: z.ZodObject
  query?: z.ZodObject
  body?: Component
  /** The 200 reply. */
  reply?: Content
  /** What a 204 means. */
  empty?: string
  /** The shape of a refusal, where that is not a problem. */
  refusal?: Content
}

const json = (name: Component): Content => ({ 'application/json': ref(name) })
const events = (name: Component): Content => ({ 'text/event-stream': ref(name) })
const anyJson = (description: string): Content => ({ 'application/json': { type: 'object', description } })
const anyEvents = (description: string): Content => ({ 'text/event-stream': { type: 'string', description } })

const resumable = z.object({ 'Last-Event-ID': z.string().optional().describe('Resume after this event') })
const repeatable = z.object({
  'Idempotency-Key': z.string().max(255).optional().describe('A repeat within 24 hours attaches to the first answer'),
})
const AT_THE_ENDING = '`Last-Event-ID` is that of the ending'
const uiMessageStream = {
  reply: anyEvents('The UI message stream of the Vercel AI SDK'),
  refusal: { 'text/plain': { type: 'string' } },
}

/** Every route, by its method and path. */
export const operations: Record<string, Operation> = {
  'POST /v1/chat': {
    operationId: 'ask',
    summary: 'Ask a question. The reply is a stream, unless `Accept` allows only JSON',
    header: repeatable.extend(resumable.shape),
    body: 'AskRequest',
    reply: { ...events('AnswerEvent'), ...json('Answer') },
    empty: AT_THE_ENDING,
  },
  'GET /v1/answers/{id}': { operationId: 'getAnswer', summary: 'Read an answer as it stands', reply: json('Answer') },
  'GET /v1/answers/{id}/events': {
    operationId: 'followAnswer',
    summary: 'Follow an answer, from its start or after an event',
    header: resumable,
    query: z.object({
      lastEventId: z.string().optional().describe('For clients that cannot send `Last-Event-ID`'),
      ticket: z.string().optional().describe('In place of the bearer token; works once'),
    }),
    reply: events('AnswerEvent'),
    empty: AT_THE_ENDING,
  },
  'POST /v1/answers/{id}/stop': { operationId: 'stopAnswer', summary: 'Stop an answer', reply: json('Answer') },
  'POST /v1/answers/{id}/approvals': {
    operationId: 'decideCall',
    summary: 'Approve or deny a tool call',
    body: 'ApprovalRequest',
    empty: 'The decision is stored',
  },
  'POST /v1/answers/{id}/feedback': {
    operationId: 'rateAnswer',
    summary: 'Rate an answer',
    body: 'FeedbackRequest',
    empty: 'The feedback is stored',
  },
  'POST /v1/answers/{id}/tickets': {
    operationId: 'createTicket',
    summary: 'Get a ticket with which `EventSource` can follow an answer',
    reply: json('Ticket'),
  },
  'GET /v1/sessions': {
    operationId: 'listSessions',
    summary: 'List or search sessions',
    query: sessionQuerySchema,
    reply: json('SessionPage'),
  },
  'GET /v1/sessions/{id}': { operationId: 'getSession', summary: 'Read a session', reply: json('Session') },
  'PATCH /v1/sessions/{id}': {
    operationId: 'changeSession',
    summary: 'Rename a session, or switch its branch',
    body: 'SessionChange',
    reply: json('SessionSummary'),
  },
  'DELETE /v1/sessions/{id}': { operationId: 'eraseSession', summary: 'Erase a session', empty: 'It is erased' },
  'GET /v1/questions/{id}/attachments/{index}': {
    operationId: 'getAttachment',
    summary: 'Download an attachment; the first has index 0',
    reply: { 'image/*': {}, 'application/octet-stream': {} },
  },
  'GET /v1/events': {
    operationId: 'followChanges',
    summary: "Follow changes to the caller's sessions and answers",
    reply: events('ChangeEvent'),
  },
  'GET /v1/models': { operationId: 'listModels', summary: "List the caller's models", reply: json('ModelList') },
  'GET /v1/models/{id}': { operationId: 'getModel', summary: 'Read one model', reply: json('Model') },
  'GET /v1/usage': { operationId: 'getUsage', summary: 'Read usage and budgets', reply: json('UsageReport') },
  'GET /v1/me/export': { operationId: 'exportData', summary: "Export the caller's data", reply: json('Export') },
  'DELETE /v1/me': { operationId: 'eraseData', summary: "Erase the caller's sessions", empty: 'They are erased' },
  'POST /v1/ai-sdk/chat': {
    operationId: 'aiSdkChat',
    summary: 'Ask, or decide on an approval, from the Vercel AI SDK',
    header: repeatable,
    body: 'AiSdkRequest',
    ...uiMessageStream,
  },
  'GET /v1/ai-sdk/chat/{chatId}/stream': {
    operationId: 'aiSdkResume',
    summary: "Replay and follow a chat's running answer",
    empty: 'No answer is running',
    ...uiMessageStream,
  },
  'POST /v1/chat/completions': {
    operationId: 'createChatCompletion',
    summary: 'Ask through OpenAI Chat Completions',
    header: repeatable,
    body: 'ChatCompletionRequest',
    reply: { ...anyJson('A `chat.completion`'), ...anyEvents('Each event is a `chat.completion.chunk`') },
    refusal: anyJson('`{error: {message, type, param, code}}`'),
  },
  'POST /v1/ag-ui': {
    operationId: 'runAgUi',
    summary: 'Ask, or resume after an interrupt, through AG-UI',
    header: repeatable,
    body: 'AgUiRequest',
    reply: anyEvents('The events of AG-UI 1.0'),
    refusal: anyJson('A `RUN_ERROR` event'),
  },
  'GET /v1/probe': {
    operationId: 'probe',
    summary: 'Get a stream with known behaviour, to test the network that it passes through',
    header: z.object({ 'Last-Event-ID': z.string().optional().describe('Given back in each event') }),
    query: probeQuerySchema,
    reply: events('ProbeEvent'),
  },
  'GET /v1/openapi.json': { operationId: 'describe', summary: 'This document', reply: anyJson('OpenAPI 3.1') },
  'GET /healthz': { operationId: 'checkHealth', summary: 'Whether the process is up', reply: json('Health') },
  'GET /readyz': { operationId: 'checkReadiness', summary: 'Whether it takes questions', reply: json('Health') },
}
