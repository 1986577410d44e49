import type { ServerResponse } from 'node:http'
import { Http2ServerResponse } from 'node:http2'
import { TLSSocket } from 'node:tls'

/** Far below any high-water mark, so such a piece never has to ask its writer to wait. */
const SMALL_PIECE = 2048

/**
 * Like `response.write`, for a reply whose headers have been sent. Node queues four buffers for each chunk and writes them
 * a tick later, which costs more than parsing a token. So while nothing is queued, a small piece leaves in one write.
 *
 *     response.write('retry: 1000\n\n')
 *     if (!writePiece(response, 'data: Hello\n\n')) await once(response, 'drain')
 */
export function writePiece(response: ServerResponse, piece: string | Buffer): boolean {
  const isSmall = piece.length > 0 && piece.length <= SMALL_PIECE
  const socket = isSmall && response.chunkedEncoding && response.writableLength === 0 ? response.socket : null
  if (!socket?.writable || response.writableEnded) return response.write(piece)
  const size = Buffer.byteLength(piece).toString(16)
  if (typeof piece === 'string') socket.write(`${size}\r\n${piece}\r\n`)
  else socket.write(`${size}\r\n${piece.toString('latin1')}\r\n`, 'latin1')
  return true
}

/** Cuts a reply short, in a way that the client cannot take for its end. */
export function abortResponse(response: ServerResponse): void {
  const { socket } = response
  // HTTP/2 resets a stream with "no error" unless it is given one.
  if (response instanceof Http2ServerResponse) response.destroy(new Error('aborted'))
  // HTTP/1.0, which nginx speaks to an upstream by default, ends a body by closing. Only a reset differs from that.
  else if (response.req.httpVersion === '1.0' && socket && !(socket instanceof TLSSocket)) socket.resetAndDestroy()
  else response.destroy()
}
