import { hash } from 'node:crypto'
import type { ToolUpdate } from '@millrace/protocol'
import { type Actor, insertAudit, insertSequels } from '../store/audit.ts'
import type { Statement } from '../store/statement.ts'

// A call's rows have ids that follow from the call, so whichever writers come and go, each is stored once. Its start is
// stored before it leaves. Its outcome is stored once the log has it, and offered again in the write that ends the answer.

type ShownCall = Pick<ToolUpdate, 'callId' | 'name' | 'arguments'>

/** In the order in which they happen, which is also that of rows from the same millisecond. */
const STEPS = { decision: 0, start: 1, outcome: 2 }

function rowId(answerId: string, callId: string, step: keyof typeof STEPS): string {
  return `${answerId}${hash('sha256', callId).slice(0, 24)}${STEPS[step]}`
}

function describe(answerId: string, call: ShownCall): object {
  return { answerId, callId: call.callId, tool: call.name, arguments: call.arguments }
}

export function auditDecision(actor: Actor, answerId: string, call: ShownCall, approve: boolean): Statement {
  const id = rowId(answerId, call.callId, 'decision')
  return insertAudit(actor, {
    id,
    action: approve ? 'tool.approved' : 'tool.denied',
    details: describe(answerId, call),
  })
}

export function auditStart(actor: Actor, answerId: string, call: ShownCall): Statement {
  const id = rowId(answerId, call.callId, 'start')
  return insertAudit(actor, { id, action: 'tool.started', details: describe(answerId, call) })
}

/** Only a call that this answer started gets a row: not one that was denied, left to the client, or taken over by a retry. */
export function auditOutcomes(answerId: string, calls: ToolUpdate[]): Statement | undefined {
  const rows = calls
    .filter(({ status }) => status === 'succeeded' || status === 'failed')
    .map(({ callId, name, status, cause }) => {
      const outcome = cause === 'unknown_outcome' ? 'unknown' : status
      const details = JSON.stringify({ ...describe(answerId, { callId, name }), outcome })
      return [rowId(answerId, callId, 'outcome'), { after: rowId(answerId, callId, 'start'), details }]
    })
  return rows.length > 0 ? insertSequels('tool.finished', Object.fromEntries(rows)) : undefined
}
