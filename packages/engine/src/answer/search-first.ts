import { cut } from '@millrace/protocol'
import { MAX_QUERY_LENGTH, SEARCH_TOOL } from '../knowledge/search-tool.ts'
import { retryWhileStoreDown } from '../store/database.ts'
import { isWritten } from './messages.ts'
import type { Run } from './run.ts'
import type { Transcript } from './transcript.ts'

/**
 * A model that takes no tools cannot ask for a search, so the question is searched for in its name. The loop runs that
 * call like any other, and the prompt retells its result as text. True if a call was made.
 */
export async function searchFirst(run: Run, { steps }: Transcript): Promise<boolean> {
  if (steps.some((step) => step.reply || step.text)) return false
  if (!run.offeredTools().some(({ name }) => name === SEARCH_TOOL)) return false
  const [question] = await retryWhileStoreDown(() => run.store.readBranch(run.ids.questionId, 0), run.signal)
  if (!question || !isWritten(question.message)) return false
  const input = JSON.stringify({ query: cut(question.message, MAX_QUERY_LENGTH) })
  run.note({
    kind: 'reply',
    finish: 'stop',
    calls: [{ callId: 'search', id: 'search', name: SEARCH_TOOL, arguments: input }],
  })
  return true
}
