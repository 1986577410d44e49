import { createHash } from 'node:crypto'
import type { AnswerOptions } from '@millrace/engine'
import { yieldIfBusy } from '@millrace/engine'
import type { AskRequest } from '@millrace/protocol'
import type { Context } from 'hono'
import { z } from 'zod'
import { refusal } from './problems.ts'

const LONGEST_KEY = 255
const SLICE_LENGTH = 1024 * 1024

export const idempotencyHeader = z.object({
  'Idempotency-Key': z
    .string()
    .max(LONGEST_KEY)
    .optional()
    .describe('A repeat within 24 hours attaches to the first answer'),
})

export function readIdempotencyKey(c: Context): string | undefined {
  const key = c.req.header('idempotency-key') || undefined
  if (key && key.length > LONGEST_KEY) {
    throw refusal('invalid_request', `Idempotency-Key may be at most ${LONGEST_KEY} characters.`)
  }
  return key
}

/** Hashes the parsed request, so that the order of fields, white space and nulls make no difference. */
export async function hashRequest({
  attachments = [],
  ...fields
}: AskRequest & { options?: AnswerOptions }): Promise<string> {
  const hash = createHash('sha256')
  const texts = attachments.flatMap(({ name, mediaType, data }) => [JSON.stringify([name, mediaType]), data])
  await yieldIfBusy()
  for (const text of [JSON.stringify(fields), ...texts]) {
    for (let start = 0; start < text.length; start += SLICE_LENGTH) {
      hash.update(text.slice(start, start + SLICE_LENGTH), 'utf16le')
      await yieldIfBusy()
    }
  }
  return hash.digest('base64url')
}
