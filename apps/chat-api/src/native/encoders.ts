import { emptyAnswer, encodeEvent, encodeRetry, HEARTBEAT, reduceAnswer } from '@millrace/protocol'
import type { Encoder } from '../http/follow.ts'
import { defineEncoder } from '../http/recipes.ts'
import { EVENT_STREAM_HEADERS, JSON_FRAMING } from '../http/streams.ts'

export const nativeEncoder: Encoder = {
  headers: EVENT_STREAM_HEADERS,
  heartbeat: HEARTBEAT,
  opening: encodeRetry(1000),
  encode: encodeEvent,
}

export const nativeEvents = defineEncoder('events', () => nativeEncoder)()
export const nativeJson = defineEncoder('json', createJsonEncoder)()

/** The finished answer as one object. White space may come before it, which keeps idle connections open. */
function createJsonEncoder(): Encoder {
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
