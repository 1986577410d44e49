import { cut } from '@millrace/protocol'
import { untilAborted } from '../abort.ts'
import type { ToolLimits } from '../settings.ts'
import type { Tool, ToolContext } from '../tool.ts'
import type { Hit } from './passage-index.ts'

const MAX_QUERY_LENGTH = 2000
/** Stands in for a citation's number while results are measured, before any is cited. */
const WIDEST_CITATION = 999_999

const DEFINITION = {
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

export function searchTool(search: (query: string) => Promise<Hit[] | undefined>, limits: ToolLimits): Tool {
  return {
    ...DEFINITION,
    async call({ query }, context) {
      if (typeof query !== 'string') return { ok: false, text: 'The argument "query" must be a string.' }
      const signal = AbortSignal.any([context.signal, AbortSignal.timeout(Math.ceil(limits.timeoutSeconds * 1000))])
      const hits = await untilAborted(search(cut(query, MAX_QUERY_LENGTH)), signal).catch(() => undefined)
      if (!hits) return { ok: false, text: 'The documents cannot be searched at the moment.' }
      return { ok: true, text: JSON.stringify({ results: cited(fitting(hits, limits.maxResultLength), context) }) }
    },
  }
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
