import type { Ending, Waiting } from '@millrace/protocol'
import type { Orphan } from '../store/cluster.ts'
import type { Run } from './run.ts'
import { finalReason, onlyWaits } from './transcript.ts'

/** The cap keeps an answer that crashes its writer from bringing down each instance in turn. */
export const MOST_PICK_UPS = 3

export const NO_JOIN = 'The model did not go on from where it had stopped.'

export function interrupted(cause: string): Ending {
  const message = `The answer was interrupted and could not be continued. ${cause}`
  return { type: 'error', data: { code: 'interrupted', message, retryable: true } }
}

/** Tells readers that the answer goes on from here. Only a pick-up after a failure counts towards the cap. */
export function markPickUp(
  run: Run,
  model: string,
  cause: 'provider' | 'crash' | 'handover' | 'waiting',
  waiting?: Waiting,
): void {
  if (cause === 'provider' || cause === 'crash') run.note({ kind: 'rescue' })
  const continued = cause === 'provider' ? 'provider' : 'restart'
  run.writer.append({ type: 'metadata', data: { model, continued, ...(waiting && { waiting }) } })
  run.shared.metrics.pickUps.inc({ cause })
  run.shared.logger.info({ answerId: run.ids.answerId, cause }, 'answer picked up')
}

/** Prepares to continue an answer that its last writer left, or halts it if it cannot be continued. */
export function pickUp(run: Run, { deadForMs, cause }: Orphan): void {
  const transcript = run.transcript()
  if (cause === 'parked' || run.signal.aborted || finalReason(transcript)) return
  if (onlyWaits(transcript)) {
    markPickUp(run, transcript.model, 'waiting')
  } else if (deadForMs > run.settings.limits.pickUpSeconds * 1000) {
    run.halt(interrupted('Its server was away for too long.'))
  } else if (cause === 'crash' && transcript.pickUps >= MOST_PICK_UPS) {
    run.halt(interrupted('Its server failed again and again.'))
  } else {
    markPickUp(run, transcript.model, cause)
  }
}
