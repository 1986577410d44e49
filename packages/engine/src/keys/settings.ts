import type { RawSettings } from '@millrace/service'
import { z } from 'zod'

const keysSchema = z.strictObject({
  /** The longest that a new key may last. */
  days: z.number().positive().max(3650),
  perUser: z.int().positive().max(1000).default(50),
})

export type KeySettings = z.output<typeof keysSchema>

/** Undefined where personal keys are off. */
export function readKeySettings(raw: RawSettings): KeySettings | undefined {
  return raw.section('keys', keysSchema.optional())
}
