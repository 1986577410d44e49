import { type AnswerReader, notFound, type ResumableReply } from '@millrace/engine'
import {
  isAskingPath,
  NOT_TAKEN,
  Problem,
  RESUME_HEADER,
  RESUME_TAIL_BYTES,
  type ResumeRequest,
} from '@millrace/service'
import { z } from 'zod'
import { type Encoder, openReply, pump } from '../http/follow.ts'
import { refusal } from '../http/problems.ts'
import { buildEncoder, type ReplyRecipe, readSecret } from '../http/recipes.ts'
import { type Call, events, json, named, type Route, route } from '../http/route.ts'
import type { Stream } from '../http/streams.ts'
import { LONGEST_WRITE } from '../http/streams.ts'
import { BLANK_LINE, MarkedWriter, takesComments } from './marked-writer.ts'
import { formatMark, type Mark, Received } from './marks.ts'

const resumeSchema: z.ZodType<ResumeRequest> = z.object({
  attempt: z.int32().positive(),
  hasHeaders: z.boolean(),
  bytes: z.int().nonnegative(),
  tail: z.base64().max(RESUME_TAIL_BYTES * 2),
  request: z.object({ path: z.string(), ageMs: z.number().nonnegative() }).optional(),
})

const checkSchema = z.object({
  path: z.string().optional().describe('That of a question which the relay can send again'),
  ageMs: z.coerce.number().nonnegative().optional().describe('How long ago it was sent'),
})

const bySecret = {
  access: 'reply',
  header: z.object({ [RESUME_HEADER]: z.string().describe('The secret that the relay sent with the request') }),
} as const

/** What a relay asks about a reply that it is passing on. */
export const resumingRoutes: Route[] = [
  route(
    'POST /v1/replies/resume',
    {
      operationId: 'resumeReply',
      summary: 'For relays: get the bytes that follow those of a broken reply',
      body: named('ResumeRequest', resumeSchema),
      reply: { ...events('The rest of a stream'), ...json('The rest of a JSON reply') },
      ...bySecret,
    },
    resume,
  ),
  route(
    'POST /v1/replies/check',
    {
      operationId: 'checkReply',
      summary: 'For relays: ask whether a reply with no headers yet can be resumed',
      query: checkSchema,
      empty: 'It has begun, or its question can be sent again',
      ...bySecret,
    },
    async (call) => {
      const { resumable } = call.chat
      const { path = '', ageMs = Infinity } = call.query
      const secret = requireSecret(call)
      const isLost = isAskingPath(path) && (await resumable.hasNotArrived(secret, ageMs))
      if (!isLost && !(await resumable.find(secret))) throw notFound('reply')
      return call.c.body(null, 204)
    },
  ),
  route(
    'POST /v1/replies/leave',
    {
      operationId: 'leaveReply',
      summary: "For relays: say that a reply's client has left",
      empty: 'It no longer counts as a reader',
      ...bySecret,
    },
    async (call) => {
      await call.chat.resumable.leave(requireSecret(call))
      return call.c.body(null, 204)
    },
  ),
]

/**
 * A cut that the API meant looks like a broken link, so its cause must refuse a resume too: here, or where `addRoutes`
 * checks every caller, as for a block. An erased answer takes its replies with it, and a failed JSON reply comes back
 * with another status, which the relay refuses.
 */
function mayResume({ caller }: ResumableReply, { isPost }: ReplyRecipe): boolean {
  return isPost || Date.now() < caller.expiresAt
}

async function resume(asked: Call<ResumeRequest>): Promise<Response> {
  const { chat, streams, body } = asked
  const secret = requireSecret(asked)
  const tail = Buffer.from(body.tail, 'base64')
  if (tail.length !== Math.min(body.bytes, RESUME_TAIL_BYTES)) {
    throw refusal('invalid_request', `tail: must hold the last ${RESUME_TAIL_BYTES} bytes, or all if there are fewer`)
  }
  const { request } = body
  const isQuestion = request && isAskingPath(request.path)
  if (isQuestion && (await chat.resumable.barIfNotTaken(secret, request.ageMs))) {
    throw new Problem(404, 'not_found', 'The question was not stored.', { headers: { [RESUME_HEADER]: NOT_TAKEN } })
  }
  const reply = await chat.resumable.findOrBar(secret)
  if (!reply) throw notFound('reply')
  const { caller, answerId } = reply
  const recipe: ReplyRecipe = JSON.parse(reply.recipe)
  const encoder = buildEncoder(recipe, answerId)
  const received = new Received(body.bytes, tail)
  const stored = received.lastStored(reply.marks)
  const hasComments = encoder !== undefined && takesComments(encoder)
  const mark = (hasComments ? received.lastComment() : undefined) ?? stored
  const isFresh = !mark && received.hasNoWrite
  if (!encoder || !mayResume(reply, recipe) || (hasComments && !mark && !isFresh)) {
    chat.resumable.release(secret)
    throw notFound('reply')
  }

  const attempt = { secret, attempt: body.attempt }
  const answer = await chat.findAnswer(caller, answerId)
  streams.admit(caller, secret)
  await chat.resumable.takeOver(attempt, formatMark(stored))

  // Following from the mark checks that the store still has all that the client was sent.
  const after = mark ? { answerId, epoch: mark.epoch, end: mark.to } : recipe.after
  const reader = await chat.follow(caller, { ...answer, stopOnDisconnect: false }, after)
  reader.position = recipe.after?.end ?? 0
  const call = { ...asked, caller }
  const stream = openReply(call, answer, reader, encoder, attempt)
  stream.isPost = recipe.isPost

  const cut = isFresh ? undefined : writeAgain(mark ?? wholeAnswer(reader), reader, encoder, stream)
  const rest = cut ? received.restOf(cut.write, mark?.offset ?? 0) : Buffer.alloc(0)
  if (!rest) {
    chat.resumable.release(secret)
    Object.assign(stream, { status: 410, headers: {} }).end('')
    return stream.response
  }
  if (cut) stream.send(rest, cut.isLast)
  const writer = new MarkedWriter(call, attempt, reader, stream, received.bytes + rest.length)
  pump(reader, stream, encoder, writer, isFresh ? encoder.opening : '')
  // The relay waits only briefly for the headers of a reply that had them.
  if (body.hasHeaders && !stream.blocked) stream.write('')
  return stream.response
}

/** JSON that no heartbeat came before has no mark. */
function wholeAnswer({ position, state }: AnswerReader): Pick<Mark, 'from' | 'to' | 'flags'> {
  return { from: position, to: Infinity, flags: state === 'ended' ? 'o' : 'op' }
}

/** Brings the reader and the encoder to the end of a stretch, and gives the bytes that were written for it. */
function writeAgain(
  { from, to, flags }: Pick<Mark, 'from' | 'to' | 'flags'>,
  reader: AnswerReader,
  encoder: Encoder,
  stream: Stream,
): { write: Buffer; isLast: boolean } {
  const encode: Parameters<AnswerReader['read']>[0] = (event, id) => encoder.encode(event, id, stream)
  while (reader.position < from) reader.read(encode, LONGEST_WRITE, from)
  const isLast = flags.includes('p')
  const pieces = [
    takesComments(encoder) ? BLANK_LINE : '',
    flags.includes('h') ? encoder.heartbeat : '',
    flags.includes('o') ? encoder.opening : '',
    reader.read(encode, Infinity, to),
    (isLast && encoder.pause?.(reader)) || '',
  ]
  return { write: Buffer.from(pieces.join('')), isLast }
}

function requireSecret({ c }: Call): string {
  const secret = readSecret(c)
  if (!secret) throw refusal('invalid_request', `${RESUME_HEADER}: must hold the secret of a reply`)
  return secret
}
