import type { Ending } from '@millrace/protocol'
import type { Orphan } from '../store/running.ts'
import type { Run } from './run.ts'
import { finalReason, onlyAwaitsApproval } from './transcript.ts'

/** The cap keeps one poisonous answer from bringing down each instance in turn. */
export const MOST_RESCUES = 3

export const NO_JOIN = 'The model did not go on from where it had stopped.'

export function interrupted(cause: string): Ending {
  const message = `The answer was interrupted and could not be continued. ${cause}`
  return { type: 'error', data: { code: 'interrupted', message, retryable: true } }
}

/** Tells readers that the answer goes on from here. Only a pick-up after a failure counts towards the cap. */
export function markSeam(run: Run, model: string, cause: 'provider' | 'crash' | 'handover' | 'waiting'): void {
  if (cause === 'provider' || cause === 'crash') run.note({ kind: 'rescue' })
  run.writer.append({ type: 'metadata', data: { model, continued: cause === 'provider' ? 'provider' : 'restart' } })
  run.services.metrics.pickUps.inc({ cause })
  run.services.logger.info({ answerId: run.ids.answerId, cause }, 'answer picked up')
}

/** Readies an answer that its last writer left, or halts it where it is past saving. */
export async function pickUp(run: Run, { deadForMs, handedOver }: Orphan): Promise<void> {
  const transcript = await run.transcript()
  if (run.signal.aborted || finalReason(transcript)) return
  if (onlyAwaitsApproval(transcript)) {
    markSeam(run, transcript.model, 'waiting')
  } else if (deadForMs > run.services.limits.pickUpSeconds * 1000) {
    run.halt(interrupted('Its server was away for too long.'))
  } else if (!handedOver && transcript.rescues >= MOST_RESCUES) {
    run.halt(interrupted('Its server failed again and again.'))
  } else {
    markSeam(run, transcript.model, handedOver ? 'handover' : 'crash')
  }
}
