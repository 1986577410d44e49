import { createParser } from 'eventsource-parser'
import { unexpectedReply } from './errors.ts'
import type { Reply } from './transport.ts'

export interface Message {
  type: string
  data: string
  lastEventId: string
}

/** Far above any answer, which a replay may send as one event. */
const LARGEST_EVENT = 64 * 2 ** 20

/** The whole events of one SSE reply. An event that the reply ends inside is dropped, along with its id. */
export async function* readMessages(
  { mediaType, chunks }: Pick<Reply, 'mediaType' | 'chunks'>,
  lastEventId: string,
  onRetry: (milliseconds: number) => void,
): AsyncGenerator<Message> {
  if (mediaType !== 'text/event-stream') throw unexpectedReply('is not an event stream')
  const messages: Message[] = []
  const parser = createParser({
    maxBufferSize: LARGEST_EVENT,
    onRetry,
    onId(id) {
      lastEventId = id
    },
    onEvent: ({ event = 'message', data }) => messages.push({ type: event, data, lastEventId }),
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw unexpectedReply('holds an event of over 64 MiB')
    },
  })
  // The parser strips the one BOM that a stream may start with.
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  for await (const chunk of chunks) {
    parser.feed(decoder.decode(chunk, { stream: true }))
    yield* messages.splice(0)
  }
}
