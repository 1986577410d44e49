import type { DoneReason, Ending } from '@millrace/protocol'
import { untilAborted } from '../abort.ts'
import type { Run } from '../answer/run.ts'
import type { Transcript } from '../answer/transcript.ts'
import { ownerOf } from '../store/usage.ts'

const ANY_OBJECT = { type: 'object' }

const causes: Partial<Record<DoneReason, string>> = {
  length: 'it reached its limit of length',
  filtered: "the provider's filter ended it",
}

export function invalidOutput(reason: DoneReason, fault?: string): Ending {
  const message = `The answer does not have the format that was asked for: ${causes[reason] ?? fault}.`
  return { type: 'error', data: { code: 'invalid_output', message, retryable: true } }
}

/** The ending of an answer that the model has finished. The text is checked whole, as its reader has it. */
export async function checkedEnding(run: Run, { steps }: Transcript, reason: DoneReason): Promise<Ending> {
  const format = run.spec.modelOptions?.responseFormat
  const cause = steps.at(-1)?.reply?.cause
  const done: Ending = { type: 'done', data: { reason, ...(cause && { cause }) } }
  if (!format) return done
  const text = steps.map((step) => step.text).join('')
  const schema = format === 'json' ? ANY_OBJECT : format.schema
  const fault = await untilAborted(run.shared.schemas.findFault(ownerOf(run.spec.caller), schema, text), run.signal)
  return fault ? invalidOutput(reason, fault) : done
}
