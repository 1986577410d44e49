import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http'
import { RESUME_HEADER } from '@millrace/service'

/** RFC 9110, section 7.6.1, and HTTP/2's pseudo-headers. */
const hopByHop = [
  ':.*',
  'connection',
  'keep-alive',
  'proxy-.*',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
  'http2-settings',
]

/** What the relay says itself, and what a server behind it might believe about who is asking or for what. */
const claimsAboutTheRequest = [
  'host|expect|authorization|cookie|x-request-id|x-millrace-(sign-in|resume)',
  'forwarded(-.*)?|x-forwarded(-.*)?|(x|x-cluster|true|cf|fastly)-(real|client|connecting)-ip|client-ip',
  'x-original-.*|x-rewrite-url|x-(http-)?method(-override)?',
  '(x-)?remote-.*|x-auth(enticated)?-.*|x-(millrace-)?(user|tenant|site|caller|scope|role|group|email).*',
]

// CGI and its heirs read `x_forwarded_for` as `x-forwarded-for`.
const notForUpstream = anyOf([...hopByHop, ...claimsAboutTheRequest].map((name) => name.replaceAll('-', '[-_]')))
const notForClient = anyOf([...hopByHop, 'access-control-.*', 'x-request-id', RESUME_HEADER])

function anyOf(patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`)
}

export function headersForUpstream(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return without(notForUpstream, headers)
}

/** `ownVary` is what the relay's CORS headers vary by. */
export function headersForClient(headers: IncomingHttpHeaders, ownVary: unknown): OutgoingHttpHeaders {
  const kept = without(notForClient, headers)
  if (ownVary && kept.vary && kept.vary !== ownVary) kept.vary = `${kept.vary}, ${ownVary}`
  // An nginx between the relay and the API takes this header for itself, and one in front needs it too.
  if (String(kept['content-type']).startsWith('text/event-stream')) kept['x-accel-buffering'] = 'no'
  return kept
}

function without(dropped: RegExp, headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const { connection = 'keep-alive' } = headers
  const named =
    connection === 'keep-alive'
      ? undefined
      : new Set(
          String(connection)
            .toLowerCase()
            .split(/[\s,]+/),
        )
  const kept: IncomingHttpHeaders = {}
  for (const name in headers) {
    if (!dropped.test(name) && !named?.has(name)) kept[name] = headers[name]
  }
  return kept
}
