import type { AnswerLog } from '@millrace/engine/src/log/answer-log.ts'
import { type AnswerEvent, emptyAnswer, encodeEvent, encodeRetry, HEARTBEAT, reduceAnswer } from '@millrace/protocol'
import { EVENT_STREAM_HEADERS, type Framing, JSON_FRAMING } from './streams.ts'

/** Turns an answer's events into one wire protocol. */
export interface Encoder extends Framing {
  opening: string
  encode(event: AnswerEvent, id: string): string
  /** Asked whenever the reader has caught up with a running answer. Text ends the response, and the answer goes on. */
  pause?(log: AnswerLog): string | undefined
}

export const nativeEncoder: Encoder = {
  headers: EVENT_STREAM_HEADERS,
  heartbeat: HEARTBEAT,
  opening: encodeRetry(1000),
  encode: encodeEvent,
}

/** The finished answer as one object. White space may come before it, which keeps idle connections open. */
export function createJsonEncoder(): Encoder {
  let answer = emptyAnswer()
  return {
    ...JSON_FRAMING,
    opening: '',
    encode(event) {
      answer = reduceAnswer(answer, event)
      return answer.status === 'running' ? '' : JSON.stringify(answer)
    },
  }
}
