import { cut } from '@millrace/protocol'
import { untilAborted } from '../abort.ts'
import type { ToolLimits } from '../settings.ts'
import type { Tool, ToolContext } from '../tool.ts'
import type { IndexedFolder } from './folders.ts'
import type { SearchOutcome } from './indexer.ts'
import type { Hit } from './passage-index.ts'

const MAX_QUERY_LENGTH = 2000
/** Stands in for a citation's number while results are measured, before any is cited. */
const WIDEST_CITATION = 999_999

export const SEARCH_DEFINITION = {
  name: 'search_documents',
  description:
    "Searches the organisation's documents by keywords and returns the best passages. Use the words and the language " +
    'that the documents would use, and search again with other words if nothing fits. Cite a passage that you use by ' +
    'its citation number in square brackets, such as [1].',
  parameters: {
    type: 'object',
    properties: { query: { type: 'string', description: 'Keywords, or a short question' } },
    required: ['query'],
  },
  needsApproval: false,
}

export function searchTool(
  search: (query: string) => Promise<SearchOutcome | undefined>,
  folders: IndexedFolder[],
  limits: ToolLimits,
): Tool {
  return {
    ...SEARCH_DEFINITION,
    async call({ query }, context) {
      if (typeof query !== 'string') return { ok: false, text: 'The argument "query" must be a string.' }
      const signal = AbortSignal.any([context.signal, AbortSignal.timeout(Math.ceil(limits.timeoutSeconds * 1000))])
      const outcome = await untilAborted(search(cut(query, MAX_QUERY_LENGTH)), signal).catch(() => undefined)
      if (!outcome) return { ok: false, text: 'The documents cannot be searched at the moment.' }
      const warning = warningOf(folders.filter((_, index) => outcome.missing.includes(index)))
      // "No match" would be a wrong answer, since the match may be in the folder that is missing.
      if (warning && outcome.hits.length === 0) return { ok: false, text: warning }
      const room = limits.maxResultLength - (warning ? JSON.stringify({ warning }).length : 0)
      return { ok: true, text: JSON.stringify({ results: cited(fitting(outcome.hits, room), context), warning }) }
    },
  }
}

/** Names folders as citations do, so that no path of the server's reaches the model. */
function warningOf(missing: IndexedFolder[]): string | undefined {
  if (missing.length === 0) return undefined
  const names = missing.map(({ prefix }) => prefix).join(', ')
  return `The documents ${names && `in ${names} `}cannot be searched at the moment: their folder is missing or unreadable.`
}

/** As many whole passages as fit. Only the best one is ever shortened. */
function fitting(hits: Hit[], maxLength: number): Hit[] {
  const excess = JSON.stringify({ results: hits.map((hit) => resultOf(hit, WIDEST_CITATION)) }).length - maxLength
  const [best, second] = hits
  if (excess <= 0 || !best) return hits
  if (second || best.text === '') return fitting(hits.slice(0, -1), maxLength)
  const length = Math.max(best.text.length - excess, Math.floor(best.text.length / 2))
  return fitting([{ ...best, text: cut(best.text, length) }], maxLength)
}

function cited(hits: Hit[], context: ToolContext): object[] {
  const citations = new Map<string, number>()
  return hits.map((hit) => {
    const citation = citations.get(hit.path) ?? context.cite({ title: hit.title, path: hit.path, snippet: hit.text })
    citations.set(hit.path, citation)
    return resultOf(hit, citation)
  })
}

function resultOf({ title, path, section, text }: Hit, citation: number): object {
  return { citation, title, path, section: section || undefined, text }
}
