import { setImmediate } from 'node:timers/promises'
import { cut } from '@millrace/protocol'
import { z } from 'zod'
import { Capacity, DEFAULT_CONTEXT_TOKENS } from './capacity.ts'
import { askedStart } from './continue-instruction.ts'
import type { ModelReply, ModelRequest, ModelSink, NamedModel } from './model.ts'
import { allFeatures, optionsNeeding } from './options.ts'
import { parseJson } from './wire/json.ts'

const SEARCH_TOOL = 'search_documents'
const MAX_QUERY_LENGTH = 500
const MAX_PASSAGES = 3
const MARK_START = /(?:\[|&#0*91;|&#x0*5b;|&lsqb;|&lbrack;)(?=[\s^]{0,3}(?:\d|&#))/gi

const INTRODUCTION = "I am Millrace's offline model, not a language model: I can only quote the documents."
const ADVICE = 'For written answers, set OPENAI_BASE_URL, OPENAI_API_KEY and MILLRACE_MODEL.'
const NO_MATCH =
  `${INTRODUCTION} Nothing in them matches your question. Name a subject in the words that they use: ` +
  `of Millrace's own manual, ask "How do I resume a stream?" ${ADVICE}`
const NO_WORDS = `${INTRODUCTION} I cannot read attached files or images, so ask in words. ${ADVICE}`
const NO_DOCUMENTS = `${INTRODUCTION} There are no documents to search: MILLRACE_KNOWLEDGE_DIR gives me some. ${ADVICE}`

const searchResultSchema = z.object({
  results: z.array(z.object({ citation: z.int(), title: z.string(), text: z.string() })),
})

/** Answers with no provider: it searches the documents through the ordinary tool loop, and quotes what it finds. */
export const offlineModel: NamedModel = {
  name: 'offline',
  provider: 'offline',
  capacity: new Capacity(),
  contextTokens: DEFAULT_CONTEXT_TOKENS,
  fallbacks: [],
  call,
  cannotHonour: (options) => optionsNeeding(allFeatures, options),
}

async function call(request: ModelRequest, sink: ModelSink, signal: AbortSignal): Promise<ModelReply> {
  signal.throwIfAborted()
  const [before, last] = [request.messages.at(-2), request.messages.at(-1)]
  const start = last?.role === 'user' ? askedStart(last.text) : undefined
  const said = start && before?.role === 'assistant' ? before.text : ''
  const prompt = said ? request.messages.at(-3) : last
  const maySearch = request.toolChoice !== 'none' && request.tools.some(({ name }) => name === SEARCH_TOOL)
  const query = prompt?.role === 'user' && maySearch ? wordsOf(prompt.text) : ''
  if (query && !said) return search(query, sink)
  // The same prompt always gives the same text, so an answer that was cut goes on exactly where it stopped.
  const text = prompt?.role === 'tool' ? quote(prompt.text) : maySearch ? NO_WORDS : NO_DOCUMENTS
  return say(said ? start + text.slice(said.length) : text, sink, signal, request.maxOutputTokens)
}

/** Context and attached files come before the question in its message, and are not searched for. */
function wordsOf(message: string): string {
  return cut(
    `${message}\n`
      .split(/\n<\/(?:file|context)>\n/)
      .at(-1)
      ?.trim() ?? '',
    MAX_QUERY_LENGTH,
  )
}

function search(query: string, sink: ModelSink): ModelReply {
  sink.reasoning(`Searching the documents for: ${query}`)
  return { finish: 'stop', calls: [{ id: 'search', name: SEARCH_TOOL, arguments: JSON.stringify({ query }) }] }
}

function quote(searchResult: string): string {
  const results = searchResultSchema.safeParse(parseJson(searchResult)).data?.results
  if (!results) return `${INTRODUCTION} The search failed, so I have nothing to quote.`
  if (results.length === 0) return NO_MATCH
  const passages = results.slice(0, MAX_PASSAGES).map(({ citation, title, text }) => {
    const quotation = `> ${withoutMarks(text.trim()).replace(/\r\n?|\n/g, '\n> ')}`
    return `From “${withoutMarks(title.replace(/\s+/g, ' '))}” [${citation}]:\n\n${quotation}`
  })
  return [`${INTRODUCTION} These passages match best.`, ...passages].join('\n\n')
}

/** A document's own `[2]` must not read as a citation. Escapes would not do: Markdown undoes them. */
function withoutMarks(text: string): string {
  return text.replace(MARK_START, '［').replace(/(［[^[\]［\n]{1,40})\]/g, '$1］')
}

/** Streams word by word, so that a stop takes effect. A word counts as a token against the limit. */
async function say(text: string, sink: ModelSink, signal: AbortSignal, maxWords = Infinity): Promise<ModelReply> {
  const words = text.split(/(?<=\s)(?=\S)/)
  for (const word of words.slice(0, maxWords)) {
    sink.text(word)
    await setImmediate()
    signal.throwIfAborted()
  }
  return { finish: words.length > maxWords ? 'length' : 'stop', calls: [] }
}
