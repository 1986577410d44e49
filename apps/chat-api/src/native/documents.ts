import {
  collectionListSchema,
  documentPageSchema,
  documentStateSchema,
  passagePageSchema,
  passageQuerySchema,
} from '@millrace/protocol'
import { z } from 'zod'
import { json, named, type Route, rawBytes, route } from '../http/route.ts'

const DOCUMENT = '/v1/collections/{name}/documents/{path+}'

export const documentRoutes: Route[] = [
  route(
    'GET /v1/collections',
    {
      operationId: 'listCollections',
      summary: "List the caller's collections of documents",
      reply: json(named('CollectionList', collectionListSchema)),
    },
    async ({ c, chat, caller }) => c.json(await chat.documents.collections(caller)),
  ),
  route(
    'GET /v1/collections/{name}/documents',
    {
      operationId: 'listDocuments',
      summary: "List a collection's files with their states",
      query: z.object({ cursor: z.string().max(2000).optional() }),
      reply: json(named('DocumentPage', documentPageSchema)),
    },
    async ({ c, chat, caller, param, query }) => c.json(await chat.documents.list(caller, param('name'), query.cursor)),
  ),
  route(
    `PUT ${DOCUMENT}`,
    {
      operationId: 'putDocument',
      summary: 'Add or replace a file, which is then indexed in the background',
      body: rawBytes,
      reply: json(named('DocumentState', documentStateSchema)),
    },
    async ({ c, chat, caller, param, body }) =>
      c.json(await chat.documents.add(caller, param('name'), param('path'), body)),
  ),
  route(
    `GET ${DOCUMENT}`,
    {
      operationId: 'getDocument',
      summary: 'Download a file as it was added',
      reply: { 'application/pdf': {}, 'application/octet-stream': {} },
    },
    async ({ c, chat, caller, param }) => {
      const { size, bytes } = await chat.documents.file(caller, param('name'), param('path'))
      // No type that a browser would run, also where a page makes a `blob:` address of the reply.
      return c.body(ReadableStream.from(bytes), 200, {
        'Content-Length': String(size),
        'Content-Type': /\.pdf$/i.test(param('path')) ? 'application/pdf' : 'application/octet-stream',
        'Content-Disposition': 'attachment',
        'Content-Security-Policy': "sandbox; default-src 'none'",
        'X-Content-Type-Options': 'nosniff',
      })
    },
  ),
  route(
    `DELETE ${DOCUMENT}`,
    { operationId: 'deleteDocument', summary: 'Remove a file', empty: 'It is gone from search and from this address' },
    async ({ c, chat, caller, param }) => {
      await chat.documents.remove(caller, param('name'), param('path'))
      return c.body(null, 204)
    },
  ),
  route(
    'GET /v1/collections/{name}/passages/{path+}',
    {
      operationId: 'getPassages',
      summary: 'Read a stretch of a document, as the model is shown it',
      query: passageQuerySchema,
      reply: json(named('PassagePage', passagePageSchema)),
    },
    async ({ c, chat, caller, param, query }) =>
      c.json(await chat.documents.passages(caller, param('name'), param('path'), query.from, query.limit)),
  ),
]
