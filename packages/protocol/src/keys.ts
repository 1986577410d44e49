import { z } from 'zod'

// What the routes under /v1/keys take and give.

export const keyRequestSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text')
    .describe('What the key is for, such as the name of an app'),
  days: z.number().positive().nullish().describe('How long it works. By default the longest that is allowed'),
})

export const personalKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.string(),
  expiresAt: z.string(),
})

export const newKeySchema = personalKeySchema.extend({
  key: z.string().describe('A bearer token. It is not stored, so it cannot be shown again'),
})

export const keyListSchema = z.object({
  keys: z.array(personalKeySchema).describe('Those that are neither revoked nor expired, newest first'),
  limits: z
    .object({ days: z.number(), perUser: z.int() })
    .optional()
    .describe('Absent where the caller cannot make keys: they are off, or the caller came with one'),
})

export type KeyRequest = z.infer<typeof keyRequestSchema>
export type PersonalKey = z.infer<typeof personalKeySchema>
export type NewKey = z.infer<typeof newKeySchema>
export type KeyList = z.infer<typeof keyListSchema>
