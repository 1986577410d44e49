import { setTimeout as sleep } from 'node:timers/promises'
import type { Ending } from '@millrace/protocol'
import { ModelError } from '../model/model-error.ts'
import { checkedEnding } from '../structured/ending.ts'
import { Failover } from './failover.ts'
import { Unproven } from './join.ts'
import { ModelCall } from './model-call.ts'
import { interrupted, MOST_PICK_UPS, markPickUp, NO_JOIN } from './pick-up.ts'
import type { Run } from './run.ts'
import { searchFirst } from './search-first.ts'
import { onlyAwaitsClient, resolveCalls } from './tool-calls.ts'
import { finalReason, openCalls, unfinishedStep } from './transcript.ts'
import { WaitNotice } from './wait-notice.ts'

const MODEL_GONE: Ending = {
  type: 'error',
  data: { code: 'unknown_model', message: 'The model is no longer offered.', retryable: false },
}

/**
 * Takes an answer from wherever its log stands to its ending. Each turn of the loop reads the log and does the next
 * thing, so a new question and a pick-up run the same way.
 */
export async function runLoop(run: Run): Promise<Ending> {
  const failover = new Failover(run)
  const notice = new WaitNotice(run)
  for (;;) {
    const transcript = run.transcript()
    const reason = finalReason(transcript)
    if (reason) return checkedEnding(run, transcript, reason)
    if (run.spec.endsAtClientCall && onlyAwaitsClient(transcript))
      return { type: 'done', data: { reason: 'tool_calls' } }
    // Nothing new is begun on the strength of what may not be stored, such as a pick-up that counts towards the cap.
    await run.writer.committed()
    await run.loadTools()
    run.signal.throwIfAborted()
    if (openCalls(transcript).length > 0) {
      await resolveCalls(run, transcript)
      continue
    }

    const candidate = failover.next()
    if (!candidate) return MODEL_GONE
    if (candidate.allowance.limit('tools') === 0 && (await searchFirst(run, transcript))) continue
    const wait = candidate.notBefore - performance.now()
    if (wait > 0) await sleep(wait, undefined, { signal: run.signal })
    const isPickUp = Boolean(unfinishedStep(transcript)?.text)
    const byServer = isPickUp && !candidate.needsMarker && (await candidate.model.canContinue?.()) === true
    const call = new ModelCall(run, candidate, transcript, byServer, notice)
    try {
      await call.make()
      failover.reset()
    } catch (error) {
      if (
        byServer &&
        (error instanceof Unproven || (error instanceof ModelError && error.code === 'provider_rejected'))
      ) {
        candidate.needsMarker = true
        continue
      }
      if (error instanceof Unproven && !run.signal.aborted) {
        run.shared.logger.warn({ answerId: run.ids.answerId, model: candidate.model.name }, error.message)
        if (transcript.pickUps >= MOST_PICK_UPS) return interrupted(NO_JOIN)
        run.note({ kind: 'rescue' })
        continue
      }
      if (!(error instanceof ModelError) || run.signal.aborted) throw error
      const { code, message, retryable, details } = error
      const { started } = call.output
      const fields = { answerId: run.ids.answerId, model: candidate.model.name, code, hint: details.hint }
      run.shared.logger.warn(fields, 'a model call failed')

      if (!started && candidate.allowance.narrow(error)) continue
      failover.failed(candidate, error)
      const again = started ? undefined : failover.next()?.model.name
      if (again !== undefined) {
        run.writer.append({
          type: 'metadata',
          data: { model: again, waiting: notice.failed(candidate.model.name, again) },
        })
        continue
      }

      // What broke in mid-answer is picked up. What never began, or cannot succeed, ends as the provider's failure.
      failover.reset()
      const next = retryable && (started || unfinishedStep(transcript)?.text) ? failover.next() : undefined
      if (!next) return { type: 'error', data: { code, message, retryable } }
      if (transcript.pickUps >= MOST_PICK_UPS) return interrupted(message)
      markPickUp(run, next.model.name, 'provider', notice.failed(candidate.model.name, next.model.name))
    }
  }
}
