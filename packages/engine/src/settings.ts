import type { RawSettings } from '@millrace/service'
import { z } from 'zod'
import { type AdminSettings, DAY_MS, readAdminSettings } from './admin/settings.ts'
import { type Assistant, readAssistants } from './assistants/settings.ts'
import type { Identity } from './identity/identity.ts'
import { type KeySettings, readKeySettings } from './keys/settings.ts'
import type { NamedModel } from './model/model.ts'
import type { Toolbox } from './tools/tool.ts'
import { type BudgetSetting, readBudgets } from './usage/settings.ts'

/** All that an operator decides. It is never changed, only swapped whole, and an answer keeps the one it started with. */
export interface Settings extends Policy {
  /** The default comes first. */
  models: NamedModel[]
  tools: Toolbox
  identity: Identity
}

/** The settings that are plain values. */
export interface Policy {
  assistants: Assistant[]
  admin: AdminSettings
  /** Undefined where personal keys are off. */
  keys: KeySettings | undefined
  limits: Limits
  budgets: BudgetSetting[]
  /** How long a session is kept after its last question. Undefined is for ever. */
  retentionMs: number | undefined
}

const count = z.int().positive()
const seconds = z
  .number()
  .positive()
  .max(86_400 * 7)

const limitsSchema = z
  .strictObject({
    questionsPerMinute: count.default(120),
    runningAnswers: count.default(10),
    streams: count.default(100),
    instanceStreams: count.default(10_000),
    instanceAnswers: count.default(10_000),
    eventLoopDelayMs: count.default(100),
    bodyBytes: count.default(25 * 1024 * 1024),
    storedBytes: count.default(2 * 1024 ** 3),
    answerCharacters: count.max(100_000_000).default(4_000_000),
    sessionAnswers: count.default(20_000),
    toolRounds: count.default(20),
    approvalSeconds: seconds.default(15 * 60),
    pickUpSeconds: seconds.default(5 * 60),
    resumeSeconds: seconds.default(150),
    slowModelSeconds: seconds.default(10),
    heartbeatSeconds: seconds.default(15),
    stalledReaderSeconds: seconds.default(60),
  })
  .prefault({})

export type Limits = z.infer<typeof limitsSchema>

const retentionSchema = z.strictObject({ days: z.number().positive().optional() }).default({})

export function readPolicy(raw: RawSettings): Policy {
  const { days } = raw.section('retention', retentionSchema)
  return {
    assistants: readAssistants(raw),
    limits: raw.section('limits', limitsSchema),
    budgets: readBudgets(raw),
    admin: readAdminSettings(raw),
    keys: readKeySettings(raw),
    retentionMs: days && days * DAY_MS,
  }
}
