import { createHash } from 'node:crypto'
import type { AskRequest } from '@millrace/protocol'
import type { JobOptions } from '../answer/job.ts'
import { refusal } from '../refusals.ts'
import type { ApiContext } from './api.ts'

const LONGEST_KEY = 255

export function readIdempotencyKey(c: ApiContext): string | undefined {
  const key = c.req.header('idempotency-key') || undefined
  if (key && key.length > LONGEST_KEY) {
    throw refusal('invalid_request', `Idempotency-Key may be at most ${LONGEST_KEY} characters.`)
  }
  return key
}

/** Of the parsed request, so that the order of fields, white space and nulls make no difference. */
export function hashRequest({ attachments = [], ...fields }: AskRequest & { options?: JobOptions }): string {
  const hash = createHash('sha256').update(JSON.stringify(fields))
  for (const { name, mediaType, data } of attachments) hash.update(JSON.stringify([name, mediaType])).update(data)
  return hash.digest('base64url')
}
