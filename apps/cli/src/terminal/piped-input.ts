import { once } from 'node:events'
import { fstatSync } from 'node:fs'
import { textIn } from '@millrace/protocol/files'

/** The API's default limit on a request. */
const MOST_BYTES = 25 * 1024 * 1024
const SOCKET_WAIT_MS = 500

/** What is piped or redirected to standard input, or nothing. A document or an image stays bytes, for the API to read. */
export async function readPipedInput(isOptional: boolean): Promise<string | Buffer> {
  if (process.stdin.isTTY || (isOptional && (await isIdleSocket()))) return ''
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    size += chunk.length
    if (size > MOST_BYTES) throw new Error('Standard input is larger than 25 MiB.')
    chunks.push(chunk)
  }
  const bytes = Buffer.concat(chunks)
  const text = textIn(bytes)
  if (text === undefined) return bytes
  return text.replace(/\r\n?/g, '\n').trimEnd()
}

/** A Node program that runs this one gives it a socket, and leaves that open even when it has nothing to send. */
async function isIdleSocket(): Promise<boolean> {
  if (!fstatSync(0).isSocket()) return false
  try {
    await once(process.stdin, 'readable', { signal: AbortSignal.timeout(SOCKET_WAIT_MS) })
    return false
  } catch {
    process.stdin.destroy()
    return true
  }
}
