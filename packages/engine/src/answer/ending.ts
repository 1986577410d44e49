import type { Ending } from '@millrace/protocol'
import { shareTime } from '../share-time.ts'
import { accountsOf } from '../store/accounts.ts'
import { markEnded } from '../store/answers.ts'
import { addUsage } from '../store/usage.ts'
import { today } from './budgets.ts'
import { endedAnswerMessages } from './messages.ts'
import type { Run } from './run.ts'
import { estimateMessages } from './tokens.ts'
import { UNKNOWN_OUTCOME } from './tool-calls.ts'
import { isOpen } from './transcript.ts'
import { spendOf, usageOf } from './usage.ts'

const NEVER_APPROVED = 'The answer ended before this call was approved, so it was not run.'

/**
 * The one way that an answer ends, be it success, failure, stop or giving up. One transaction closes its open calls,
 * settles its usage, frees its reservation and writes its last event.
 */
export async function endAnswer(run: Run, ending: Ending): Promise<void> {
  const { database, notices, metrics, logger } = run.services
  const transcript = await run.transcript()
  const closings = [...transcript.tools.values()].filter(isOpen).map(({ callId, name, status }) => ({
    type: 'tool' as const,
    data:
      status === 'running'
        ? { callId, name, status: 'failed' as const, cause: 'unknown_outcome' as const, result: UNKNOWN_OUTCOME }
        : { callId, name, status: 'denied' as const, cause: 'answer_ended' as const, result: NEVER_APPROVED },
  }))
  const usage = usageOf(transcript.attempts)
  const spend = spendOf(transcript.attempts)
  const accounts = accountsOf(run.job.caller)
  const tokens = estimateMessages(endedAnswerMessages(transcript))

  await shareTime()
  await run.writer.close(database.sql, [...closings, { type: 'usage', data: usage }, ending], async (transaction) => {
    await markEnded(transaction, { answerId: run.ids.answerId, status: ending.type, tokens })
    await addUsage(transaction, accounts, today(), spend)
  })

  database.broadcast({ kind: 'appended', answerIds: [run.ids.answerId] })
  notices.announce(accounts.caller, { type: 'answer', data: { ...run.ids, status: ending.type } })
  const code = ending.type === 'done' ? ending.data.reason : ending.data.code
  run.span?.end({ 'millrace.ending': code }, ending.type === 'error' ? code : undefined)
  for (const { data } of closings) metrics.toolCalls.inc({ status: data.status })
  metrics.endings.inc({ code })
  metrics.tokens.inc({ direction: 'input' }, usage.inputTokens)
  metrics.tokens.inc({ direction: 'output' }, spend.outputTokens)
  logger.info({ answerId: run.ids.answerId, requestId: run.job.requestId, code, ...usage }, 'answer ended')
}
