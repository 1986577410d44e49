import { createHash } from 'node:crypto'
import type { JobOptions } from '@millrace/engine/src/answer/job.ts'
import { refusal } from '@millrace/engine/src/refusals.ts'
import { shareTime } from '@millrace/engine/src/share-time.ts'
import type { AskRequest } from '@millrace/protocol'
import type { ApiContext } from './api.ts'

const LONGEST_KEY = 255
const SLICE_LENGTH = 1024 * 1024

export function readIdempotencyKey(c: ApiContext): string | undefined {
  const key = c.req.header('idempotency-key') || undefined
  if (key && key.length > LONGEST_KEY) {
    throw refusal('invalid_request', `Idempotency-Key may be at most ${LONGEST_KEY} characters.`)
  }
  return key
}

/** Of the parsed request, so that the order of fields, white space and nulls make no difference. */
export async function hashRequest({
  attachments = [],
  ...fields
}: AskRequest & { options?: JobOptions }): Promise<string> {
  const hash = createHash('sha256')
  const texts = attachments.flatMap(({ name, mediaType, data }) => [JSON.stringify([name, mediaType]), data])
  await shareTime()
  for (const text of [JSON.stringify(fields), ...texts]) {
    for (let start = 0; start < text.length; start += SLICE_LENGTH) {
      hash.update(text.slice(start, start + SLICE_LENGTH), 'utf16le')
      await shareTime()
    }
  }
  return hash.digest('base64url')
}
