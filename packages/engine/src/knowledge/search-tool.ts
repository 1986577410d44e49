import { cut } from '@millrace/protocol'
import { untilAborted } from '../abort.ts'
import type { Source } from '../source.ts'
import type { Tool, ToolContext, ToolResult } from '../tools/tool.ts'
import type { Findings, Hit, Search } from './search.ts'
import { type Collection, type KnowledgeSettings, urlOf } from './settings.ts'

export const SEARCH_TOOL = 'search_documents'
export const MAX_QUERY_LENGTH = 2000
/** Stands in for a citation's number while results are measured, before any is cited. */
const WIDEST_CITATION = 999_999
const PASSAGES_BEFORE = 2
const PASSAGES_AFTER = 3

const PARAMETERS = {
  type: 'object',
  properties: {
    query: { type: 'string', description: 'Keywords, or a short question' },
    path: { type: 'string', description: "Optional: search only the document with this result's path" },
    around: { type: 'integer', description: 'Optional: instead of searching, read on around this citation number' },
  },
  required: ['query'],
}
const CITING = 'Cite a passage that you use by its citation number in square brackets, such as [1].'
const BY_KEYWORD =
  "Searches the organisation's documents by keywords and returns the best passages. Use the words and the language " +
  `that the documents would use, and search again with other words if nothing fits. ${CITING}`
const BY_MEANING =
  "Searches the organisation's documents by meaning and keywords, and returns the closest passages, which may still " +
  `not hold the answer. ${CITING}`
const WITHOUT = {
  embeddings: 'Search by meaning is unavailable at the moment, so only keywords were matched: try other words too.',
  reranker: 'The reranker is unavailable at the moment, so the results are in their first order.',
}

/** A fault in the call, which the model can mend. */
class BadCall extends Error {}

export function searchDefinition({ search }: KnowledgeSettings): Omit<Tool, 'call'> {
  const description = search.embeddings ? BY_MEANING : BY_KEYWORD
  return { name: SEARCH_TOOL, description, parameters: PARAMETERS, needsApproval: false, changesNothing: true }
}

/** `open` waits for the first indexing, since a partial index would give a wrong "no match". */
export function searchTool(settings: KnowledgeSettings, collections: Collection[], open: () => Promise<Search>): Tool {
  const { timeoutSeconds, maxResultLength } = settings.limits

  async function find(input: Record<string, unknown>, context: ToolContext, signal: AbortSignal): Promise<Findings> {
    const { query, path, around } = input
    const search = await open()
    // Some models fill in every argument, with 0 or "" for those that they do not mean.
    if (Number(around) > 0) {
      const { collection: name, path = '', passage = 0 } = context.cited(Number(around))?.document ?? {}
      const collection = collections.find((one) => one.name === name)
      const document = collection && (await search.document(collection, path))
      if (!document) throw new BadCall(`[${Number(around)}] is no passage of a document that can be read.`)
      const from = Math.max(0, passage - PASSAGES_BEFORE)
      return {
        hits: await search.passages(document, from, passage + PASSAGES_AFTER + 1 - from),
        missing: [],
        failed: [],
      }
    }
    if (typeof query !== 'string') throw new BadCall('The argument "query" must be a string.')
    const words = cut(query, MAX_QUERY_LENGTH)
    if (typeof path !== 'string' || path === '') return search.find(words, signal)
    const collection = collections.find(({ prefix }) => path.startsWith(prefix))
    const document = collection && (await search.document(collection, path.slice(collection.prefix.length)))
    if (document) return search.find(words, signal, document.id)
    throw new BadCall('No document has this path. Give the path of an earlier result, or none to search them all.')
  }

  return {
    ...searchDefinition(settings),
    async call(input, context): Promise<ToolResult> {
      const signal = AbortSignal.any([context.signal, AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000))])
      const findings = await untilAborted(find(input, context, signal), signal).catch((error) =>
        error instanceof BadCall ? error.message : 'The documents cannot be searched at the moment.',
      )
      if (typeof findings === 'string') return { ok: false, text: findings }
      const { hits, missing, failed } = findings
      const warning = [...missingText(missing), ...failed.map((provider) => WITHOUT[provider])].join(' ') || undefined
      // "No match" would be a wrong answer, since the match may be in the folder that is missing.
      if (warning && missing.length > 0 && hits.length === 0) return { ok: false, text: warning }
      const room = maxResultLength - (warning ? JSON.stringify({ warning }).length : 0)
      const results = fitting(hits, room).map((hit) => resultOf(hit, context.cite(sourceOf(hit))))
      return { ok: true, text: JSON.stringify({ results, warning }) }
    },
  }
}

/** Names folders as citations do, so that no path of the server's reaches the model. */
function missingText(missing: Collection[]): string[] {
  if (missing.length === 0) return []
  const names = missing.map(({ prefix }) => prefix).join(', ')
  return [
    `The documents ${names && `in ${names} `}cannot be searched at the moment: their folder is missing or unreadable.`,
  ]
}

/** As many whole passages as fit. Only the first one is ever shortened. */
function fitting(hits: Hit[], maxLength: number): Hit[] {
  const excess = JSON.stringify({ results: hits.map((hit) => resultOf(hit, WIDEST_CITATION)) }).length - maxLength
  const [best, second] = hits
  if (excess <= 0 || !best) return hits
  if (second || best.text === '') return fitting(hits.slice(0, -1), maxLength)
  const length = Math.max(best.text.length - excess, Math.floor(best.text.length / 2))
  return fitting([{ ...best, text: cut(best.text, length) }], maxLength)
}

function placeOf({ title, collection, path, section, page }: Hit): Source {
  return { title, path: collection.prefix + path, section: section || undefined, page: page ?? undefined }
}

function sourceOf(hit: Hit): Source {
  const { collection, path, page, ordinal, text } = hit
  const document = { collection: collection.name, path, passage: ordinal }
  return { ...placeOf(hit), snippet: text, url: urlOf(collection, path, page), document }
}

function resultOf(hit: Hit, citation: number): object {
  return { citation, ...placeOf(hit), text: hit.text }
}
