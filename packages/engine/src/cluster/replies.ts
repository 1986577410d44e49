import { isDeepStrictEqual } from 'node:util'
import { type ApprovalRequest, type ToolResultRequest, wellFormed } from '@millrace/protocol'
import { type Transcript, toTranscript, type WaitingStatus } from '../answer/transcript.ts'
import { auditDecision } from '../audit/tool-calls.ts'
import { ChatError, notFound } from '../errors.ts'
import { type CallReply, type CallResult, callSubject, type InboxMessage, readInbox } from '../store/inbox.ts'
import { splitOwner } from '../store/usage.ts'
import type { Store } from '../store.ts'
import type { ActiveAnswers } from './active-answers.ts'

/** Who replies, and to which answer. */
interface Sender {
  answerId: string
  actor: string
}

/** A result is stored in its answer's log, which is read whole. */
const LONGEST_RESULT = 1_000_000

/**
 * Stores a reply to a call that waits with this status, on any instance. The first reply stands, so this resolves with
 * that one, or with nothing if the call has had no such wait.
 */
async function replyToCall(
  { database, logs }: Store,
  answers: ActiveAnswers,
  { answerId, actor, callId }: Sender & { callId: string },
  status: WaitingStatus,
  reply: CallReply,
): Promise<InboxMessage | undefined> {
  // While the log is in use here, this instance is the one that wakes a parked answer at once.
  const { release } = logs.use(answerId)
  try {
    const call = toTranscript(await logs.read(answerId)).tools.get(callId)
    if (!call) throw notFound('call in this answer')
    const subject = callSubject(callId)
    const isLate = Date.now() >= Date.parse(call.expiresAt ?? '')
    const message: CallReply = isLate ? { kind: 'expired' } : reply
    const waits = call.status === status && call.expiresAt !== undefined
    const audit =
      message.kind === 'decision' ? auditDecision(splitOwner(actor), answerId, call, message.approve) : undefined
    const isFirst = waits && (await answers.send({ answerId, subject, actor, message, audit }))
    return isFirst ? message : (await readInbox(database.sql, answerId)).get(subject)
  } finally {
    release()
  }
}

export async function decideCall(store: Store, answers: ActiveAnswers, sent: Sender & ApprovalRequest): Promise<void> {
  const { approve } = sent
  const decide = (status: WaitingStatus) => replyToCall(store, answers, sent, status, { kind: 'decision', approve })
  // A sign-in can be declined in this way, but only finishing it approves it.
  const reply = (await decide('awaiting_approval')) ?? (approve ? undefined : await decide('awaiting_sign_in'))
  if (reply?.kind === 'expired') {
    if (approve) throw new ChatError('already_decided', 'The time to approve this call has run out.')
  } else if (reply?.kind !== 'decision') {
    throw new ChatError('not_awaiting_approval', 'This call does not wait for approval.')
  } else if (reply.approve !== approve) {
    throw new ChatError('already_decided', `This call has already been ${reply.approve ? 'approved' : 'denied'}.`)
  }
}

export async function giveResult(
  store: Store,
  answers: ActiveAnswers,
  sent: Sender & ToolResultRequest,
): Promise<void> {
  const given = toCallResult(sent)
  if (!fits(given))
    throw new ChatError('result_too_large', `A tool's result may be at most ${LONGEST_RESULT} characters.`)
  const reply = await replyToCall(store, answers, sent, 'awaiting_client', given)
  if (reply?.kind === 'expired') throw new ChatError('already_decided', 'The time for this result has run out.')
  if (reply?.kind !== 'result') throw new ChatError('not_awaiting_result', 'This call does not wait for a result.')
  if (!isDeepStrictEqual(reply, given)) throw new ChatError('already_decided', 'This call already has another result.')
}

function toCallResult({ result = null, error }: ToolResultRequest): CallResult {
  const text = wellFormed(error ?? (typeof result === 'string' ? result : JSON.stringify(result)))
  return { kind: 'result', ok: error === undefined, text }
}

/** The results for the calls that an answer still waits on. One that is too long is left out, so that a chat can go on. */
export function awaitedResults({ tools }: Transcript, results: ToolResultRequest[]): [string, CallResult][] {
  const awaited = results.filter(({ callId }) => tools.get(callId)?.status === 'awaiting_client')
  return [...new Map(awaited.map((one) => [one.callId, toCallResult(one)]))].filter(([, result]) => fits(result))
}

function fits({ text }: CallResult): boolean {
  return text.length <= LONGEST_RESULT
}
