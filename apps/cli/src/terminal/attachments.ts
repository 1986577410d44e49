import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { Attachment } from '@millrace/protocol'

/** In base64 this stays below the API's default limit of 25 MiB for a request. */
const MOST_BYTES = 18 * 1024 * 1024

/** The API tells a file's kind from its bytes and its name. */
export function toAttachment(name: string, bytes: Buffer): Attachment {
  return { name, mediaType: 'application/octet-stream', data: bytes.toString('base64') }
}

export async function readAttachment(path: string): Promise<Attachment> {
  const found = await stat(path).catch(() => undefined)
  if (!found?.isFile()) throw new Error(`There is no file at ${path}.`)
  if (found.size > MOST_BYTES) throw new Error(`${path} is larger than 18 MiB, the most that a question takes.`)
  return toAttachment(basename(path), await readFile(path))
}
