import { z } from 'zod'

// What the routes under /v1/admin take and give.

export const usageDimensions = ['user', 'group', 'assistant', 'model', 'day'] as const

export const auditActions = [
  'tool.approved',
  'tool.denied',
  'tool.started',
  'tool.finished',
  'usage.read',
  'feedback.read',
  'audit.read',
  'status.read',
  'user.read',
  'user.exported',
  'user.erased',
  'user.blocked',
  'user.unblocked',
  'user.held',
  'user.released',
  'document.added',
  'document.removed',
  'key.created',
  'key.revoked',
] as const

const day = z.iso.date('must be a day, such as 2027-01-31')

const dimensionList = z
  .string()
  .transform((text) => [...new Set(text.toLowerCase().match(/[^\s,]+/g))])
  .pipe(z.array(z.enum(usageDimensions)))

export const usageQuerySchema = z.object({
  from: day.optional().describe('The first day, in UTC. By default the first of the month of `to`'),
  to: day.optional().describe('The last day, which is included. By default today'),
  by: dimensionList.optional().describe(`Any of ${usageDimensions.join(', ')}, with commas between`),
})

const spendShape = { inputTokens: z.int(), outputTokens: z.int(), cost: z.number() }

export const usageRowSchema = z.object({
  user: z.string().optional(),
  group: z.string().optional().describe('Empty for none. What a user spends counts in each of their groups'),
  assistant: z.string().optional().describe('Empty for none'),
  model: z.string().optional(),
  day: z.string().optional(),
  ...spendShape,
})

export const tenantUsageSchema = z.object({
  from: z.string(),
  to: z.string(),
  rows: z.array(usageRowSchema),
  total: z.object(spendShape).describe('Counts each answer once, whatever its groups'),
})

const pageQueryShape = {
  from: day.optional().describe('The first day, in UTC'),
  to: day.optional().describe('The last day, which is included'),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z.string().optional().describe('`nextCursor` of the page before'),
}

function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item).describe('Newest first'),
    nextCursor: z.string().optional().describe('Absent on the last page'),
  })
}

export const feedbackQuerySchema = z.object({ ...pageQueryShape, rating: z.enum(['up', 'down']).optional() })

export const ratedAnswerSchema = z.object({
  answerId: z.string(),
  user: z.string(),
  ratedAt: z.string(),
  rating: z.enum(['up', 'down']),
  comment: z.string().optional(),
  model: z.string(),
  question: z.string(),
  answer: z.string(),
})

export const feedbackPageSchema = pageOf(ratedAnswerSchema)

export const auditQuerySchema = z.object({
  ...pageQueryShape,
  user: z.string().min(1).optional().describe('Only the rows about this user'),
  action: z.enum(auditActions).optional(),
})

export const auditRowSchema = z.object({
  id: z.string(),
  time: z.string(),
  action: z.enum(auditActions),
  actor: z.string().nullable().describe('The user who acted. `null` for whoever holds the store, and for the server'),
  user: z.string().nullable().describe('Whom the row is about: the user who was acted on, or else the actor'),
  details: z.record(z.string(), z.unknown()).describe('For a tool: `tool`, `callId`, and `arguments` or `outcome`'),
})

export const auditPageSchema = pageOf(auditRowSchema)

export const userStateSchema = z.object({
  user: z.string(),
  known: z.boolean().describe('Whether this user has ever asked a question. If not, the id may be mistyped'),
  blocked: z.boolean(),
  held: z.boolean(),
  sessions: z.int(),
  hiddenSessions: z.int().describe('Erased, and kept only by the hold'),
  audit: z
    .object({ rows: z.int(), keptUntil: z.string().nullable().describe('`null` with no rows, or during a hold') })
    .describe('What the audit keeps about this user, which no erasure removes'),
  notRevoked: z
    .array(z.string())
    .optional()
    .describe('After an erasure: the tool servers whose vendor did not confirm the revocation of their tokens'),
})

const partShape = { name: z.string(), ok: z.boolean(), detail: z.string() }

export const statusSchema = z
  .object({
    instanceId: z.string(),
    models: z.array(z.object(partShape)),
    toolServers: z.array(z.object(partShape)),
    collections: z.array(z.object({ ...partShape, documents: z.int(), pending: z.int(), failed: z.int() })),
  })
  .describe('As the instance that replied sees them')

export type UsageDimension = (typeof usageDimensions)[number]
export type UsageQuery = z.infer<typeof usageQuerySchema>
export type UsageRow = z.infer<typeof usageRowSchema>
export type TenantUsage = z.infer<typeof tenantUsageSchema>
export type FeedbackQuery = z.infer<typeof feedbackQuerySchema>
export type RatedAnswer = z.infer<typeof ratedAnswerSchema>
export type FeedbackPage = z.infer<typeof feedbackPageSchema>
export type AuditAction = (typeof auditActions)[number]
export type AuditQuery = z.infer<typeof auditQuerySchema>
export type AuditRow = z.infer<typeof auditRowSchema>
export type AuditPage = z.infer<typeof auditPageSchema>
export type UserState = z.infer<typeof userStateSchema>
export type Status = z.infer<typeof statusSchema>
export type PartStatus = Status['models'][number]
