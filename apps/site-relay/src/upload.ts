import type { IncomingMessage, ServerResponse } from 'node:http'
import { Http2ServerRequest } from 'node:http2'
import { Problem } from '@millrace/service'
import type { RelaySettings } from './settings.ts'

export function hasBody(request: IncomingMessage): boolean {
  const length = request.headers['content-length']
  if (length !== undefined) return Number(length) > 0
  return request instanceof Http2ServerRequest
    ? !request.stream.endAfterHeaders
    : 'transfer-encoding' in request.headers
}

export function checkBodySize(bytes: number, { maxBodyBytes }: RelaySettings): void {
  if (bytes > maxBodyBytes) throw new Problem(413, 'body_too_large', `A body may have at most ${maxBodyBytes} bytes.`)
}

/**
 * A request's body, read only as fast as the upstream takes it, and not at all before there is a connection: so a
 * request that could not be sent to one upstream is still whole for the next. undici would destroy a plain stream on
 * failure, and the client's connection with it.
 */
export async function* upload(
  request: IncomingMessage,
  response: ServerResponse,
  settings: RelaySettings,
  onTooSlow: (problem: Problem) => void,
): AsyncGenerator<Buffer, void> {
  const deadline = performance.now() + settings.uploadSeconds * 1000
  const tooSlow = (): void => onTooSlow(new Problem(408, 'upload_too_slow', 'The body did not arrive in time.'))
  const waitForClient = (): NodeJS.Timeout =>
    setTimeout(tooSlow, Math.max(0, Math.min(settings.stalledUploadSeconds * 1000, deadline - performance.now())))

  let bytes = 0
  let timer = waitForClient()
  // Once a reply has ended early, Node no longer tells the request that its client has gone.
  response.on('close', () => clearTimeout(timer))
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      clearTimeout(timer)
      bytes += chunk.length
      checkBodySize(bytes, settings)
      yield chunk
      timer = waitForClient()
    }
    // On HTTP/2 a body that was cut off just ends, and must not go on as if it were whole.
    if (request.aborted) throw new Problem(400, 'invalid_request', 'The body was cut off.')
  } finally {
    clearTimeout(timer)
  }
}
