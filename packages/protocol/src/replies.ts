import { z } from 'zod'
import {
  answerIdsSchema,
  citationSchema,
  doneSchema,
  failureSchema,
  omissionSchema,
  toolSchema,
  usageSchema,
  waitingSchema,
} from './events.ts'
import { personalKeySchema } from './keys.ts'

export const answerSchema = answerIdsSchema.extend({
  status: z.enum(['running', 'done', 'error']),
  model: z.string(),
  text: z.string(),
  reasoning: z.string(),
  citations: z.array(citationSchema),
  tools: z.array(toolSchema.extend({ textOffset: z.int().describe('How much text came before the call') })),
  usage: usageSchema.nullable().describe('`null` until the answer ends'),
  continued: z.literal(true).optional().describe('The answer was picked up after a break'),
  waiting: waitingSchema.optional().describe('Why the model keeps a running answer waiting'),
  droppedTurns: z.int().optional(),
  omitted: z.array(omissionSchema).optional().describe('What the last prompt lacked'),
  reason: doneSchema.shape.reason.optional(),
  cause: doneSchema.shape.cause,
  error: failureSchema.optional(),
  feedback: z.object({ rating: z.enum(['up', 'down']), comment: z.string().optional() }).optional(),
})

export const questionSchema = z.object({
  questionId: z.string(),
  parentAnswerId: z.string().nullable().describe('The answer that it follows. Edits of one question share a parent'),
  message: z.string(),
  attachments: z.array(
    z.object({
      name: z.string(),
      mediaType: z.string(),
      size: z.int(),
      data: z.string().optional().describe('Base64; only in an export'),
    }),
  ),
  context: z.array(z.object({ name: z.string(), text: z.string() })).optional(),
  createdAt: z.string(),
  answers: z.array(answerSchema).describe('Oldest first; regenerating adds one'),
})

export const sessionSummarySchema = z.object({
  sessionId: z.string(),
  title: z.string(),
  currentAnswerId: z.string().describe('The end of the current branch, which the next question follows'),
  assistant: z.string().optional().describe('That of the last question. Absent where none was configured'),
  model: z.string().optional().describe('That of the last question, which the next one keeps'),
  snippet: z.string().optional().describe('Only in a search, for a word that is not in the title: the text around it'),
  createdAt: z.string(),
  updatedAt: z.string(),
})

export const sessionSchema = sessionSummarySchema.extend({
  questions: z.array(questionSchema).describe('Every branch, oldest first'),
})

export const sessionPageSchema = z.object({
  sessions: z.array(sessionSummarySchema).describe('Most recently asked in first'),
  nextCursor: z.string().optional().describe('Absent on the last page'),
})

export const modelListSchema = z.object({
  object: z.literal('list'),
  data: z.array(
    z.object({
      id: z.string(),
      object: z.literal('model'),
      created: z.int(),
      owned_by: z.string(),
      default: z.boolean(),
      assistant: z.literal(true).optional().describe("It is an assistant, with its default model's limits"),
      contextTokens: z.int(),
      maxOutputTokens: z.int().optional(),
    }),
  ),
})

export const assistantListSchema = z.object({
  assistants: z
    .array(
      z.object({
        name: z.string(),
        title: z.string(),
        description: z.string(),
        starters: z.array(z.string()).describe('Questions to offer in an empty session'),
        models: z.array(z.string()).describe('The default comes first'),
      }),
    )
    .describe('The default comes first'),
})

const spendSchema = z.object({ inputTokens: z.int(), outputTokens: z.int(), cost: z.number() })

export const usageReportSchema = z.object({
  day: spendSchema,
  month: spendSchema,
  budgets: z.array(
    z.object({
      scope: z.enum(['caller', 'tenant', 'site', 'group']),
      group: z.string().optional(),
      period: z.enum(['day', 'month']),
      unit: z.enum(['tokens', 'cost']),
      limit: z.number(),
      used: z.number(),
      reserved: z.number().describe('Held by running answers'),
      remaining: z.number(),
      resetsAt: z.string(),
    }),
  ),
  limits: z.object({ runningAnswers: z.int(), questionsPerMinute: z.int() }),
  administrator: z.literal(true).optional().describe('The caller may use the routes under `/v1/admin`'),
})

export const signInSchema = z.object({
  server: z.string(),
  signedIn: z.boolean(),
  since: z.string().optional(),
  scope: z.string().optional().describe('What the sign-in asked for'),
})

export const signInListSchema = z.object({ signIns: z.array(signInSchema) })

export const signInLinkSchema = z.object({ url: z.string().describe('For the user to open'), expiresAt: z.string() })

export const exportSchema = z.object({
  tenant: z.string(),
  user: z.string(),
  usage: z.array(spendSchema.extend({ day: z.string() })),
  signIns: z.array(z.object({ server: z.string(), since: z.string() })).describe('Without their tokens'),
  keys: z.array(personalKeySchema).describe('Without the keys themselves, which are not stored'),
  sessions: z.array(
    sessionSchema.extend({
      erased: z.literal(true).optional().describe("Kept only by a hold, and only in an administrator's export"),
    }),
  ),
})

export const ticketSchema = z.object({ ticket: z.string(), expiresAt: z.string() })

/** RFC 9457. Some codes add members, such as `answerId` on `answer_in_progress`. */
export const problemSchema = z.looseObject({
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable: branch on this, never on the wording'),
  detail: z.string(),
})

export type Answer = z.infer<typeof answerSchema>
export type Question = z.infer<typeof questionSchema>
export type SessionSummary = z.infer<typeof sessionSummarySchema>
export type Session = z.infer<typeof sessionSchema>
export type SessionPage = z.infer<typeof sessionPageSchema>
export type ModelList = z.infer<typeof modelListSchema>
export type AssistantList = z.infer<typeof assistantListSchema>
export type Spend = z.infer<typeof spendSchema>
export type UsageReport = z.infer<typeof usageReportSchema>
export type SignIn = z.infer<typeof signInSchema>
export type SignInList = z.infer<typeof signInListSchema>
export type SignInLink = z.infer<typeof signInLinkSchema>
export type Export = z.infer<typeof exportSchema>
export type Ticket = z.infer<typeof ticketSchema>
export type ProblemDetails = z.infer<typeof problemSchema>
