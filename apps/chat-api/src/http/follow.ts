import type { AnswerReader, Asked, Cursor } from '@millrace/engine'
import type { AnswerEvent } from '@millrace/protocol'
import type { Call } from './route.ts'
import type { Framing, Stream } from './streams.ts'

/** Turns an answer's events into one wire protocol. */
export interface Encoder extends Framing {
  opening: string
  /** `stream` is for a protocol that tells of a failure by its status. */
  encode(event: AnswerEvent, id: string, stream: Stream): string
  /** Asked whenever the reader has caught up with a running answer. Text ends the response, and the answer goes on. */
  pause?(reader: AnswerReader): string | undefined
}

/** What a reader that has stopped reading can leave in memory, give or take one event. */
const LONGEST_WRITE = 32 * 1024

/** Replies with an answer, from its start or after a cursor. */
export async function follow(
  { c, chat, streams, caller }: Call,
  answer: Asked,
  encoder: Encoder,
  after?: Cursor,
): Promise<Response> {
  const reader = await chat.follow(caller, answer, after)
  if (reader.state === 'ended' && reader.isCaughtUp) {
    reader.close(false)
    return c.body(null, 204)
  }
  try {
    // Readers that arrive together have all passed the first check by now. One whose question was just stored stays.
    if (!answer.isNew) streams.admit(caller)
  } catch (error) {
    reader.close(false)
    throw error
  }

  const stream = streams.open(c, caller, encoder, ({ state }) => reader.close(state === 'dropped'))
  stream.headers = { ...encoder.headers, 'X-Answer-Id': reader.answerId }
  // The headers leave with the first write, and whoever has them may close another reader of this answer at once.
  if (reader.recorded) await reader.recorded
  if (stream.isOver) return stream.response
  const pump = createPump(reader, stream, encoder)
  reader.watch(pump)
  stream.onDrain = pump
  pump()
  return stream.response
}

/** Each call sends what the log has past the reader's position, for as long as the client keeps up. */
function createPump(reader: AnswerReader, stream: Stream, encoder: Encoder): () => void {
  const encode = (event: AnswerEvent, id: string): string => encoder.encode(event, id, stream)
  let opening = encoder.opening
  return () => {
    if (reader.state === 'lost') return stream.cut()
    while (!stream.blocked) {
      const text = opening + reader.read(encode, LONGEST_WRITE)
      opening = ''
      const { isCaughtUp } = reader
      const closing = isCaughtUp ? (reader.state === 'ended' ? '' : encoder.pause?.(reader)) : undefined
      if (closing !== undefined) stream.end(text + closing)
      else if (text !== '') stream.write(text)
      if (isCaughtUp) return
    }
  }
}
