import { RefusalError } from '@millrace/protocol/client'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { Connection } from '../connection.ts'
import { reasonOf } from '../reasons.ts'

/** What came of one request to `GET /v1/probe`. */
export interface Observation {
  encoding: string | null
  /** For each event, milliseconds on the server's clock and on this one, both from the start of the request. */
  events: { sentMs: number; arrivedMs: number }[]
  /** Whether the API was given the `Last-Event-ID` that was sent. Undefined if no event came to say. */
  keptCursor: boolean | undefined
  heartbeatSeconds: number | undefined
  /** `done` is the probe's own last event. `closed` is an orderly end without it. */
  ending: 'done' | 'closed' | 'aborted'
  seconds: number
}

const CURSOR = 'millrace-doctor'
/** Past the longest that each test runs on the server. */
const PATIENCE_MS = { pace: 30_000, cut: 30_000, idle: 330_000 }
const LARGEST_EVENT = 64 * 1024

type Query = { test: keyof typeof PATIENCE_MS; seconds?: string }

export async function probe(connection: Connection, query: Query, leaving: AbortSignal): Promise<Observation> {
  const startedAt = performance.now()
  const response = await open(
    connection,
    query,
    AbortSignal.any([leaving, AbortSignal.timeout(PATIENCE_MS[query.test])]),
  )
  const seen: Observation = {
    encoding: response?.headers.get('content-encoding') ?? null,
    events: [],
    keptCursor: undefined,
    heartbeatSeconds: undefined,
    ending: response ? 'closed' : 'aborted',
    seconds: 0,
  }
  const messages = response?.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ maxBufferSize: LARGEST_EVENT }))
  try {
    for await (const { event, data } of messages ?? []) {
      const { elapsedMs, lastEventId, heartbeatSeconds } = JSON.parse(data)
      seen.events.push({ sentMs: elapsedMs, arrivedMs: performance.now() - startedAt })
      seen.keptCursor = lastEventId === CURSOR
      seen.heartbeatSeconds = heartbeatSeconds
      if (event === 'done') seen.ending = 'done'
    }
  } catch {
    if (seen.ending !== 'done') seen.ending = 'aborted'
  }
  return { ...seen, seconds: (performance.now() - startedAt) / 1000 }
}

/** Undefined for a stream that broke while a proxy held its headers back. Only `pace` is sure not to break. */
async function open({ url, token }: Connection, query: Query, signal: AbortSignal): Promise<Response | undefined> {
  const mayBreak = query.test !== 'pace'
  const headers = {
    authorization: `Bearer ${await token()}`,
    accept: 'text/event-stream',
    'accept-encoding': 'gzip, deflate, br',
    'last-event-id': CURSOR,
  }
  let response: Response
  try {
    response = await fetch(`${url}/v1/probe?${new URLSearchParams(query)}`, { headers, redirect: 'manual', signal })
  } catch (error) {
    if (mayBreak) return undefined
    throw new Error(`Cannot reach ${url}: ${reasonOf(error)}`)
  }
  if (response.ok && response.headers.get('content-type')?.startsWith('text/event-stream')) return response
  if (mayBreak && [502, 504].includes(response.status)) return undefined
  throw new Error(`${url}/v1/probe: ${await explainRefusal(response)}`)
}

async function explainRefusal(response: Response): Promise<string> {
  const { status, headers } = response
  const location = headers.get('location')
  if (location) return `Redirected to ${location}. Give the final address, and let no sign-in page guard /v1/.`
  if (response.ok) return 'The reply is no event stream. Check that this address leads to a Millrace API or relay.'
  const challenge = headers.get('www-authenticate') ?? ''
  if (status === 401 && challenge.startsWith('Bearer') && !challenge.includes('error=')) {
    return 'The Authorization header did not arrive. Let the proxy pass it on.'
  }
  const refusal = new RefusalError(response, await response.text())
  if (status === 404) return 'Not found. Check that the proxy passes /v1/ on with its path unchanged.'
  return status === 401 ? `${refusal.message} Set MILLRACE_TOKEN to a token that it accepts.` : refusal.message
}
