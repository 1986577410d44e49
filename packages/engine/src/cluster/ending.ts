import type { Ending } from '@millrace/protocol'
import { lastNumber, reusedCitations } from '../answer/citations.ts'
import { endedAnswerMessages } from '../answer/messages.ts'
import type { Run } from '../answer/run.ts'
import { estimateMessages } from '../answer/tokens.ts'
import { closeOpenCalls } from '../answer/tool-calls.ts'
import { spendOf, usageOf } from '../answer/usage.ts'
import { auditOutcomes } from '../audit/tool-calls.ts'
import type { LogWriter } from '../log/log-writer.ts'
import { finishAnswer } from '../store/answers.ts'
import { StoreError } from '../store/database.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { Budgets } from '../usage/budgets.ts'
import { yieldIfBusy } from '../yield.ts'

export const INTERNAL_ERROR: Ending = {
  type: 'error',
  data: { code: 'internal_error', message: 'The server failed to answer.', retryable: true },
}

/**
 * The one way that an answer ends, be it success, failure, stop or giving up. One write closes its open calls, adds up
 * its usage, frees its reservation and stores its last event.
 */
export async function endAnswer(store: Store, run: Run, writer: LogWriter, ending: Ending): Promise<void> {
  await writer.stopFlushing()
  try {
    await storeEnding(store, run, writer, writer.wasRejected ? INTERNAL_ERROR : ending)
  } catch (error) {
    if (!(error instanceof StoreError) || error.kind !== 'rejected') throw error
    // The fault may lie in the entries that were left for this write.
    writer.refuse('rejected')
    await storeEnding(store, run, writer, INTERNAL_ERROR)
  }
}

async function storeEnding({ database, notices }: Store, run: Run, writer: LogWriter, ending: Ending): Promise<void> {
  const { ids, spec, settings } = run
  const { caller, requestId } = spec
  const { metrics, logger } = run.shared
  const transcript = run.transcript()
  const closings = closeOpenCalls(transcript, ending)
  const usage = usageOf(transcript.attempts)
  const ended = {
    caller,
    sessionId: ids.sessionId,
    status: ending.type,
    assistant: spec.assistant,
    model: transcript.model,
    spend: spendOf(transcript.attempts),
    accounts: new Budgets(settings.budgets, caller).accounts,
    audit: auditOutcomes(ids.answerId, [...transcript.tools.values(), ...closings]),
    tokens: estimateMessages(endedAnswerMessages(transcript)),
    lastCitation: lastNumber(transcript.citations),
    eraseAt: spec.temporary ? Math.round(Date.now() + settings.limits.resumeSeconds * 1000) : undefined,
  }
  await yieldIfBusy()
  const last = [
    ...closings.map((data) => ({ type: 'tool' as const, data })),
    ...reusedCitations(transcript, run.store.earlierCitations).map((data) => ({ type: 'citation' as const, data })),
    { type: 'usage' as const, data: usage },
    ending,
  ]
  await writer.close(last, (log) => finishAnswer(database, { ...ended, log }))

  database.cluster?.broadcast({ kind: 'appended', answerIds: [ids.answerId] })
  if (!spec.unlisted) notices.announce(ownerOf(caller), { type: 'answer', data: { ...ids, status: ending.type } })
  const code = ending.type === 'done' ? ending.data.reason : ending.data.code
  run.span?.end({ 'millrace.ending': code }, ending.type === 'error' ? code : undefined)
  for (const { status } of closings) metrics.toolCalls.inc({ status })
  metrics.endings.inc({ code })
  metrics.tokens.inc({ direction: 'input' }, usage.inputTokens)
  metrics.tokens.inc({ direction: 'output' }, ended.spend.outputTokens)
  logger.info({ answerId: ids.answerId, requestId, code, ...usage }, 'answer ended')
}
