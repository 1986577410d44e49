import { HEARTBEAT } from '@millrace/protocol'
import { DONE } from '../adapters/frames.ts'
import type { Encoder } from '../http/follow.ts'
import { defineEncoder } from '../http/recipes.ts'
import { EVENT_STREAM_HEADERS, JSON_FRAMING } from '../http/streams.ts'
import { failWithStatus } from '../openai/errors.ts'
import type { Echo } from './echo.ts'
import { ResponseBuilder } from './response.ts'

export const responseEvents = defineEncoder('response-events', createEventEncoder)
export const responseObject = defineEncoder('response-object', createObjectEncoder)

/**
 * Numbers its events by counting them from the start of the log. The answer keeps its deltas, so the events are the
 * same on every read. They have to be: OpenAI's SDK resumes by asking for all of them, and dropping those that it has.
 */
function createEventEncoder(
  { echo, startingAfter = -1 }: { echo: Echo; startingAfter?: number | undefined },
  answerId: string,
): Encoder {
  let number = -1
  let frames = ''
  const response = new ResponseBuilder(answerId, echo, (type, fields) => {
    if (++number <= startingAfter) return
    frames += `event: ${type}\ndata: ${JSON.stringify({ type, sequence_number: number, ...fields })}\n\n`
  })
  return {
    headers: EVENT_STREAM_HEADERS,
    heartbeat: HEARTBEAT,
    // The headers must leave even if the client has every event so far.
    opening: startingAfter < 0 ? '' : HEARTBEAT,
    encode(event) {
      frames = ''
      response.add(event)
      return event.type === 'done' || event.type === 'error' ? frames + DONE : frames
    },
  }
}

/** The finished response as one object. */
function createObjectEncoder(echo: Echo, answerId: string): Encoder {
  const response = new ResponseBuilder(answerId, echo)
  return {
    ...JSON_FRAMING,
    opening: '',
    encode(event, _, stream) {
      if (event.type === 'error') return failWithStatus(stream, event.data)
      response.add(event)
      return event.type === 'done' ? JSON.stringify(response) : ''
    },
  }
}
