import type { ApprovalRequest } from '@millrace/protocol'
import { notFound, refusal } from '../refusals.ts'
import { decide, readDecision } from '../store/approvals.ts'
import { persist } from '../store/persist.ts'
import type { Run } from './run.ts'
import type { Services } from './services.ts'
import { toTranscript } from './transcript.ts'

/** How long a lost notice can delay a decision. */
const RECHECK_MS = 3000

/** Waits for the stored decision on a call. When time runs out a denial is stored, unless a decision got there first. */
export async function awaitApproval(
  run: Run,
  callId: string,
  expiresAt: number,
): Promise<'approved' | 'denied' | 'expired'> {
  const { sql } = run.services.database
  const { answerId } = run.ids
  for (;;) {
    run.signal.throwIfAborted()
    const nudged = run.nudged()
    const decision = await persist(() => readDecision(sql, answerId, callId), run.signal)
    if (decision !== undefined) return decision ? 'approved' : 'denied'
    if (Date.now() >= expiresAt) break
    const timer = setTimeout(() => run.nudge(), Math.min(RECHECK_MS, expiresAt - Date.now()))
    await nudged
    clearTimeout(timer)
  }
  return (await persist(() => decide(sql, answerId, callId, false), run.signal)) ? 'approved' : 'expired'
}

/** Records a person's decision, on any instance. Repeating it changes nothing. */
export async function answerApproval(services: Services, answerId: string, request: ApprovalRequest): Promise<void> {
  const { callId, approve } = request
  const { sql } = services.database
  const { log, release } = await services.logs.open(answerId)
  try {
    await services.logs.refresh([log])
    const call = toTranscript(log.entries()).tools.get(callId)
    if (!call) throw notFound('call in this answer')
    const decision =
      call.status === 'awaiting_approval'
        ? await decide(sql, answerId, callId, approve && Date.now() < Date.parse(call.expiresAt ?? ''))
        : await readDecision(sql, answerId, callId)
    if (decision === undefined) throw refusal('not_awaiting_approval', 'This call does not wait for approval.')
    services.notices.publish({ kind: 'decided', answerId })
    if (decision !== approve) {
      if (call.cause === 'approval_expired')
        throw refusal('already_decided', 'The time to approve this call has run out.')
      throw refusal('already_decided', `This call has already been ${decision ? 'approved' : 'denied'}.`)
    }
  } finally {
    release()
  }
}
