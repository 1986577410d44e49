import type { AnswerReader, Asked, Attempt, Cursor } from '@millrace/engine'
import type { AnswerEvent } from '@millrace/protocol'
import { formatResumeTerms, RESUME_HEADER } from '@millrace/service'
import { MarkedWriter } from '../resuming/marked-writer.ts'
import { buildEncoder, type Recipe, replyToStore } from './recipes.ts'
import type { Call } from './route.ts'
import { type Framing, LONGEST_WRITE, type Stream } from './streams.ts'

/** Turns an answer's events into one wire protocol. */
export interface Encoder extends Framing {
  opening: string
  /** `stream` is for a protocol that tells of a failure by its status. */
  encode(event: AnswerEvent, id: string, stream: Stream): string
  /** Asked whenever the reader has caught up with a running answer. Text ends the response, and the answer goes on. */
  pause?(reader: AnswerReader): string | undefined
}

/** Replies with an answer, from its start or after a cursor. A new question must have been asked with `replyToStore`. */
export async function follow(call: Call, answer: Asked, format: Recipe | Encoder, after?: Cursor): Promise<Response> {
  const { c, chat, streams, caller } = call
  const encoder = 'encode' in format ? format : (buildEncoder(format, answer.answerId) as Encoder)
  const reply = 'encode' in format ? undefined : replyToStore(call, format, after)
  const secret = reply?.recipe && reply.secret
  // A reply that can be resumed counts as a reader by itself, whichever connection carries it.
  const reader = await chat.follow(caller, secret ? { ...answer, stopOnDisconnect: false } : answer, after)
  if (reader.state === 'ended' && reader.isCaughtUp) {
    reader.close(false)
    return c.body(null, 204)
  }
  try {
    // Readers that arrive together have all passed the first check by now. One whose question was just stored stays.
    if (!answer.isNew) {
      if (reply) await chat.resumable.add(caller, answer, reply)
      streams.admit(caller)
    }
  } catch (error) {
    if (secret) chat.resumable.release(secret)
    reader.close(false)
    throw error
  }

  const attempt = secret ? { secret, attempt: 0 } : undefined
  const stream = openReply(call, answer, reader, encoder, attempt)
  // The headers leave with the first write, and whoever has them may close another reader of this answer at once.
  if (reader.recorded) await reader.recorded
  if (stream.isOver) return stream.response
  pump(reader, stream, encoder, attempt && new MarkedWriter(call, attempt, reader, stream), encoder.opening)
  return stream.response
}

/** Opens the stream of an answer, which closes the reader in the end. `attempt` is for a reply that can be resumed. */
export function openReply(
  { c, chat, streams, caller }: Call,
  { answerId, stopOnDisconnect }: Asked,
  reader: AnswerReader,
  encoder: Encoder,
  attempt: Attempt | undefined,
): Stream {
  const stream = streams.open(c, caller, encoder, ({ state }) => {
    reader.close(state === 'dropped')
    if (!attempt || !stopOnDisconnect || reader.state !== 'open') return
    if (state === 'dropped') chat.resumable.awaitRelay(attempt)
    else if (state === 'ended') chat.resumable.release(attempt.secret)
  })
  stream.headers = { ...encoder.headers, 'X-Answer-Id': answerId }
  if (attempt) {
    const { heartbeatSeconds } = chat.settings.limits
    stream.headers[RESUME_HEADER] = formatResumeTerms({ heartbeatSeconds, wantsLeave: stopOnDisconnect })
    streams.assign(attempt.secret, stream)
  }
  return stream
}

/** Sends what the log has past the reader's position, now and whenever it has more, for as long as the client keeps up. */
export function pump(
  reader: AnswerReader,
  stream: Stream,
  encoder: Encoder,
  marked: MarkedWriter | undefined,
  opening: string,
): void {
  const encode = (event: AnswerEvent, id: string): string => encoder.encode(event, id, stream)
  const sendMore = (): void => {
    if (reader.state === 'lost') stream.cut()
    while (!stream.blocked) {
      const from = reader.position
      const events = reader.read(encode, LONGEST_WRITE)
      const { isCaughtUp } = reader
      const hasEnded = isCaughtUp && reader.state === 'ended'
      const pause = isCaughtUp && !hasEnded ? encoder.pause?.(reader) : undefined
      const text = opening + events + (pause ?? '')
      const isLast = hasEnded || pause !== undefined
      if (text !== '' || isLast) {
        if (marked) marked.send(text, isLast, from, (opening ? 'o' : '') + (pause === undefined ? '' : 'p'))
        else stream.send(text, isLast)
      }
      opening = ''
      if (isCaughtUp) return
    }
  }
  reader.watch(sendMore)
  stream.onDrain = sendMore
  sendMore()
}
