import type { ApprovalRequest } from '@millrace/protocol'
import { toTranscript } from '../answer/transcript.ts'
import { ChatError, notFound } from '../errors.ts'
import { type CallReply, callSubject, readInbox } from '../store/inbox.ts'
import type { Store } from '../store.ts'
import type { ActiveAnswers } from './active-answers.ts'

/** Stores a person's decision on a call, on any instance. The first reply to a call stands. */
export async function decideCall(
  { database, logs }: Store,
  answers: ActiveAnswers,
  { answerId, actor, callId, approve }: ApprovalRequest & { answerId: string; actor: string },
): Promise<void> {
  // While the log is in use here, this instance is the one that wakes a parked answer at once.
  const { release } = logs.use(answerId)
  try {
    const call = toTranscript(await logs.read(answerId)).tools.get(callId)
    if (!call) throw notFound('call in this answer')
    const subject = callSubject(callId)
    const isLate = Date.now() >= Date.parse(call.expiresAt ?? '')
    const message: CallReply = isLate ? { kind: 'expired' } : { kind: 'decision', approve }
    const isFirst = call.status === 'awaiting_approval' && (await answers.send({ answerId, subject, actor, message }))
    const reply = isFirst ? message : (await readInbox(database.sql, answerId)).get(subject)
    if (!reply) throw new ChatError('not_awaiting_approval', 'This call does not wait for approval.')
    if ((reply.kind === 'decision' && reply.approve) === approve) return
    if (reply.kind !== 'decision') throw new ChatError('already_decided', 'The time to approve this call has run out.')
    throw new ChatError('already_decided', `This call has already been ${reply.approve ? 'approved' : 'denied'}.`)
  } finally {
    release()
  }
}
