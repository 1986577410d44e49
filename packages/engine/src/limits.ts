import type { RawSettings } from '@millrace/service'
import { z } from 'zod'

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
    answerCharacters: count.max(100_000_000).default(4_000_000),
    sessionAnswers: count.default(20_000),
    toolRounds: count.default(20),
    approvalSeconds: seconds.default(15 * 60),
    pickUpSeconds: seconds.default(5 * 60),
    heartbeatSeconds: seconds.default(15),
    stalledReaderSeconds: seconds.default(60),
  })
  .prefault({})

export type Limits = z.infer<typeof limitsSchema>

export function readLimits(raw: RawSettings): Limits {
  return raw.section('limits', limitsSchema)
}
