import type { Finding } from '../findings.ts'
import type { Observation } from './probe.ts'

/** Events count as held back when they arrive in less than this share of the time that sending them took. */
const BUNCHED = 0.25

export function diagnosePace(seen: Observation): Finding[] {
  const [first, last] = [seen.events[0], seen.events.at(-1)]
  if (!first || !last) throw new Error('No event arrived. A proxy on the way holds back or discards event streams.')
  const isLive = last.arrivedMs - first.arrivedMs >= (last.sentMs - first.sentMs) * BUNCHED
  const isPlain = !seen.encoding || seen.encoding === 'identity'
  return [
    {
      name: 'buffering',
      ok: isLive,
      detail: isLive ? 'events arrive one by one' : 'events are held back, and arrive together at the end',
      fix: 'turn response buffering off. nginx: "proxy_buffering off", and no X-Accel-Buffering in proxy_ignore_headers.',
    },
    {
      name: 'compression',
      ok: isPlain,
      detail: isPlain
        ? 'streams are not compressed'
        : `streams are compressed (${seen.encoding}), which can delay events`,
      fix: 'do not compress text/event-stream. nginx: take that type, or *, out of gzip_types.',
    },
    {
      name: 'Last-Event-ID',
      ok: seen.keptCursor === true,
      detail: seen.keptCursor
        ? 'the header reaches the API'
        : 'the header is dropped or changed, so resuming repeats text',
      fix: 'pass the header on. nginx: no "proxy_set_header Last-Event-ID", and no "proxy_pass_request_headers off".',
    },
  ]
}

export function diagnoseCut({ ending }: Observation): Finding {
  const ok = ending === 'aborted'
  return {
    name: 'broken streams',
    ok,
    detail: ok ? 'a stream that breaks arrives as broken' : 'a stream that breaks is passed off as complete',
    fix: 'speak HTTP/1.1 or newer on every hop. nginx: "proxy_http_version 1.1", and no "chunked_transfer_encoding off".',
  }
}

export function diagnoseIdle({ ending, seconds, heartbeatSeconds }: Observation): Finding {
  const ok = ending === 'done'
  const heartbeats = heartbeatSeconds ? `, which come every ${heartbeatSeconds} s` : ''
  return {
    name: 'idle cut-off',
    ok,
    detail: `a quiet stream ${ok ? 'stays open for' : 'is cut after'} ${Math.round(seconds)} s`,
    fix: `raise timeouts well above the API's heartbeats${heartbeats}, and set no limit on a reply's whole time. nginx: "proxy_read_timeout 60s".`,
  }
}
