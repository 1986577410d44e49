const LINE_FEED = 10

/**
 * Splits one connection's bytes into HTTP/1.1 messages, and returns the function to feed them to.
 * `node:http` would cost the load as much as it costs a contender. `onBody` is lent its bytes only for the call.
 */
export function createHttpReader({ onHead, onBody, onEnd }) {
  let expecting = 'head'
  let head = ''
  let line = ''
  let bodyLeft = 0

  function end() {
    expecting = 'head'
    onEnd()
  }

  function endHead() {
    expecting = /^transfer-encoding: *chunked/im.test(head) ? 'size' : 'body'
    bodyLeft = Number(/^content-length: *(\d+)/im.exec(head)?.[1] ?? 0)
    onHead(head)
    head = ''
    if (expecting === 'body' && bodyLeft === 0) end()
  }

  function endLine() {
    const isBlank = line === '\r\n'
    if (expecting === 'head') {
      if (isBlank) endHead()
      else head += line
    } else if (expecting === 'trailer') {
      if (isBlank) end()
    } else if (!isBlank) {
      bodyLeft = Number.parseInt(line, 16)
      if (bodyLeft === 0) expecting = 'trailer'
    }
    line = ''
  }

  return (bytes, length = bytes.length) => {
    let at = 0
    while (at < length) {
      if (bodyLeft > 0) {
        const part = bytes.subarray(at, Math.min(length, at + bodyLeft))
        at += part.length
        bodyLeft -= part.length
        onBody(part)
        if (bodyLeft === 0 && expecting === 'body') end()
      } else {
        const start = at
        while (at < length && bytes[at++] !== LINE_FEED);
        line += bytes.toString('latin1', start, at)
        if (bytes[at - 1] === LINE_FEED) endLine()
      }
    }
  }
}
