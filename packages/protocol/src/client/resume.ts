import { Backoff } from './backoff.ts'
import { ConnectionError, type MillraceError } from './errors.ts'
import { type Message, readMessages } from './messages.ts'
import type { Call, CallOptions, Reply, Transport } from './transport.ts'

export type ConnectionState = { status: 'open' } | { status: 'reconnecting'; error: MillraceError }

export interface StreamOptions extends CallOptions {
  onConnection?: (state: ConnectionState) => void
}

/** A connection that lasted this long was sound, even if it carried no event: an approval can take minutes. */
const SOUND_AFTER_MS = 5000

/**
 * The events of a stream, over as many connections as it takes. `nextCall` describes each attempt.
 * It returns only on a 204, so its reader leaves when it has seen an ending.
 */
export async function* resume(
  transport: Transport,
  nextCall: () => Call,
  lastEventId: string,
  { signal, onConnection }: StreamOptions,
): AsyncGenerator<Message> {
  const backoff = new Backoff(nextCall().method === 'POST' ? transport.retries : transport.resumeRetries)
  const onRetry = (milliseconds: number): void => {
    backoff.firstDelayMs = milliseconds
  }
  for (;;) {
    let reply: Reply | undefined
    let openedAt = Number.POSITIVE_INFINITY
    let failure: unknown = new ConnectionError('cut')
    try {
      const call = nextCall()
      const headers = {
        ...call.headers,
        accept: 'text/event-stream',
        ...(lastEventId && { 'last-event-id': lastEventId }),
      }
      reply = await transport.open({ ...call, headers, signal })
      if (reply.status === 204) return
      openedAt = Date.now()
      backoff.retries = transport.resumeRetries
      onConnection?.({ status: 'open' })
      for await (const message of readMessages(reply, lastEventId, onRetry)) {
        signal?.throwIfAborted()
        lastEventId = message.lastEventId
        backoff.failures = 0
        yield message
      }
    } catch (error) {
      failure = error
    } finally {
      reply?.close()
    }
    if (Date.now() - openedAt > SOUND_AFTER_MS) backoff.failures = 0
    await backoff.wait(failure, signal, (error) => onConnection?.({ status: 'reconnecting', error }))
  }
}
