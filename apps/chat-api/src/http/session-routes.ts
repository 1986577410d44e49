import { type FileInfo, isImage } from '@millrace/engine/src/answer/attachments.ts'
import { notFound } from '@millrace/engine/src/refusals.ts'
import { erase } from '@millrace/engine/src/sessions/erase.ts'
import { sessionJson } from '@millrace/engine/src/sessions/export.ts'
import { pageSessions } from '@millrace/engine/src/sessions/listing.ts'
import { changeSession, requireSession } from '@millrace/engine/src/sessions/sessions.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { readFile } from '@millrace/engine/src/store/files.ts'
import { findQuestion } from '@millrace/engine/src/store/questions.ts'
import { sessionChangeSchema, sessionQuerySchema } from '@millrace/protocol'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { Api } from './api.ts'
import { validate } from './body.ts'
import { sendJson } from './send-json.ts'

export function sessionRoutes(api: Api): Hono<ServiceEnv> {
  const { sql } = api.database
  return new Hono<ServiceEnv>()
    .get('/sessions', async (c) => {
      return c.json(await pageSessions(api, ownerOf(c.var.caller), validate(sessionQuerySchema, c.req.query())))
    })
    .get('/sessions/:id', async (c) => {
      const session = await requireSession(api, ownerOf(c.var.caller), c.req.param('id'))
      return sendJson(api, c, sessionJson(api, session))
    })
    .patch('/sessions/:id', async (c) => {
      const session = await requireSession(api, ownerOf(c.var.caller), c.req.param('id'))
      return c.json(await changeSession(api, session, await api.bodies.read(c.env.incoming, sessionChangeSchema)))
    })
    .delete('/sessions/:id', async (c) => {
      const { id, owner } = await requireSession(api, ownerOf(c.var.caller), c.req.param('id'))
      await erase(api, { owner, sessionId: id })
      return c.body(null, 204)
    })
    .get('/questions/:id/attachments/:index{[0-9]{1,2}}', async (c) => {
      const [questionId, index] = [c.req.param('id'), Number(c.req.param('index'))]
      const question = await findQuestion(sql, ownerOf(c.var.caller), questionId)
      const file: FileInfo | undefined = question && JSON.parse(question.attachments)[index]
      if (!file) throw notFound('attachment')
      // Whatever type the uploader named, no browser may run the file as a page.
      return c.body(ReadableStream.from(readFile(sql, questionId, index, file.size)), 200, {
        'Content-Length': String(file.size),
        'Content-Type': isImage(file) ? file.mediaType : 'application/octet-stream',
        'Content-Disposition': 'attachment',
        'X-Content-Type-Options': 'nosniff',
      })
    })
}
