import type { Chat } from '@millrace/engine'
import type { Caller, Problem } from '@millrace/service'
import type { Context } from 'hono'
import { z } from 'zod'
import type { Streams } from './streams.ts'

/** A request that has been authenticated and validated, with all that its route may use. */
export interface Call<Body = unknown, Query = unknown> {
  c: Context
  chat: Chat
  streams: Streams
  caller: Caller
  body: Body
  query: Query
  /** Ties an answer's log lines and spans to this request. */
  trace: { requestId: string; traceparent: string | undefined }
  param(name: string): string
}

/** Schemas by media type. A plain object is JSON Schema. */
export type Content = Record<string, z.ZodType | object>

/** How a protocol's clients expect to be refused. */
export interface ProblemFormat {
  content: Content
  render(problem: Problem, path: string): Response
}

/** What is both checked at run time and published in the OpenAPI document. */
export interface Operation<Body, Query> {
  operationId: string
  summary: string
  header?: z.ZodObject
  query?: z.ZodType<Query>
  body?: z.ZodType<Body>
  /** The 200 reply. */
  reply?: Content
  /** What a 204 means. */
  empty?: string
  problems?: ProblemFormat
  /**
   * `none`: it needs no token, and has no caller. `ticket`: a ticket for the answer `{id}` does in place of a token.
   * `reply`: a relay's secret for a stored reply does.
   */
  access?: 'none' | 'ticket' | 'reply'
}

export interface Route extends Operation<unknown, unknown> {
  method: string
  /** `{name}` stands for one segment, and `{name+}` for the rest of the path. */
  path: string
  handle(call: Call): Response | Promise<Response>
}

/**
 * The one definition of a route.
 *
 *     route('GET /v1/usage', { operationId: 'getUsage', summary: 'Read usage', reply: json(usageReportSchema) },
 *       async ({ c, chat, caller }) => c.json(await chat.usage(caller)))
 */
export function route<Body = undefined, Query = undefined>(
  address: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`,
  operation: Operation<Body, Query>,
  handle: (call: Call<Body, Query>) => Response | Promise<Response>,
): Route {
  const [method, path] = address.split(' ') as [string, string]
  return { ...operation, method, path, handle: handle as Route['handle'] }
}

/** As a route's `body`: the bytes as they were sent, and not JSON. */
export const rawBytes: z.ZodType<Buffer> = z.instanceof(Buffer)

/** The schemas that the OpenAPI document lists under a name. */
export const components = z.registry<{ id: string }>()

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  components.add(schema, { id })
  return schema
}

/** Takes a named schema, or words for what another specification defines. */
export function json(schema: z.ZodType | string): Content {
  return { 'application/json': typeof schema === 'string' ? { type: 'object', description: schema } : schema }
}

/** The schema is that of one event, as a parser gives it. */
export function events(schema: z.ZodType | string): Content {
  const anyEvent = { type: 'object', properties: { data: { type: 'string' } }, description: schema }
  return { 'text/event-stream': typeof schema === 'string' ? anyEvent : schema }
}
