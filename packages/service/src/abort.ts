import type { ServerResponse } from 'node:http'
import { Http2ServerResponse } from 'node:http2'
import { TLSSocket } from 'node:tls'

/** Cuts a reply short, in a way that the client cannot take for its end. */
export function abortResponse(response: ServerResponse): void {
  const { socket } = response
  // HTTP/2 resets a stream with "no error" unless it is given one.
  if (response instanceof Http2ServerResponse) response.destroy(new Error('aborted'))
  // HTTP/1.0, which nginx speaks to an upstream by default, ends a body by closing. Only a reset differs from that.
  else if (response.req.httpVersion === '1.0' && socket && !(socket instanceof TLSSocket)) socket.resetAndDestroy()
  else response.destroy()
}
