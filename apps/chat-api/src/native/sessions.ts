import { isImage } from '@millrace/engine'
import {
  encodeEvent,
  sessionChangeSchema,
  sessionPageSchema,
  sessionQuerySchema,
  sessionSchema,
  sessionSummarySchema,
} from '@millrace/protocol'
import { events, json, type Route, route } from '../http/route.ts'
import { nativeEncoder } from './encoders.ts'
import { changeEventSchema } from './schemas.ts'

export const sessionRoutes: Route[] = [
  route(
    'GET /v1/sessions',
    {
      operationId: 'listSessions',
      summary: 'List or search sessions',
      query: sessionQuerySchema,
      reply: json(sessionPageSchema),
    },
    async ({ c, chat, caller, query }) => c.json(await chat.sessions.list(caller, query)),
  ),
  route(
    'GET /v1/sessions/{id}',
    { operationId: 'getSession', summary: 'Read a session', reply: json(sessionSchema) },
    async ({ c, chat, streams, caller, param }) => {
      const pieces = await chat.sessions.read(caller, param('id'))
      streams.admit(caller)
      return streams.sendJson(c, caller, pieces)
    },
  ),
  route(
    'PATCH /v1/sessions/{id}',
    {
      operationId: 'changeSession',
      summary: 'Rename a session, or switch its branch',
      body: sessionChangeSchema,
      reply: json(sessionSummarySchema),
    },
    async ({ c, chat, caller, param, body }) => c.json(await chat.sessions.change(caller, param('id'), body)),
  ),
  route(
    'DELETE /v1/sessions/{id}',
    { operationId: 'eraseSession', summary: 'Erase a session', empty: 'It is erased' },
    async ({ c, chat, caller, param }) => {
      await chat.sessions.erase(caller, param('id'))
      return c.body(null, 204)
    },
  ),
  route(
    'GET /v1/questions/{id}/attachments/{index}',
    {
      operationId: 'getAttachment',
      summary: 'Download an attachment; the first has index 0',
      reply: { 'image/*': {}, 'application/octet-stream': {} },
    },
    async ({ c, chat, caller, param }) => {
      const file = await chat.sessions.attachment(caller, param('id'), Number(/^\d+$/.exec(param('index'))?.[0]))
      // Whatever type the uploader named, no browser may run the file as a page.
      return c.body(ReadableStream.from(file.bytes), 200, {
        'Content-Length': String(file.size),
        'Content-Type': isImage(file) ? file.mediaType : 'application/octet-stream',
        'Content-Disposition': 'attachment',
        'X-Content-Type-Options': 'nosniff',
      })
    },
  ),
  route(
    'GET /v1/events',
    {
      operationId: 'followChanges',
      summary: "Follow changes to the caller's sessions and answers",
      reply: events(changeEventSchema),
    },
    ({ c, chat, streams, caller }) => {
      streams.admit(caller)
      const stream = streams.open(c, caller, nativeEncoder, () => unwatch())
      // Whenever a change may have been missed, the stream is cut, so that its client reads afresh.
      const unwatch = chat.watchChanges(caller, (change) =>
        change && !stream.blocked ? stream.write(encodeEvent(change)) : stream.cut(),
      )
      stream.write(nativeEncoder.opening + encodeEvent({ type: 'ready', data: {} }))
      return stream.response
    },
  ),
]
