import { type Citation, cut, wellFormed } from '@millrace/protocol'
import { limits } from '../model/wire/reply-reader.ts'
import type { Source } from '../source.ts'
import type { Run } from './run.ts'
import type { Transcript } from './transcript.ts'

/** Such as `[1]`, `[1, 2]`, `[1-3]` and `【1】`. */
const MARK = /[[【［](\d{1,6}(?: ?[-–,，、] ?\d{1,6}){0,20})(?:†[^】\n]{0,40})?[\]】］]/g
const CODE = /```.*?(```|$)|`[^`\n]+`/gs
const CITATION_ENTRY = /(?<=^|\n)\["citation",([^\n]*)\]\n/g

/** Numbers an answer's sources, so that a number means one thing throughout its session. */
export class Citations {
  readonly #run: Run
  /** This answer's, by what they cite. */
  readonly #own: Map<string, Citation>
  /** The numbers up to this are left for the provider's own sources. */
  readonly #reserved: number
  #last: number

  constructor(run: Run) {
    const { citations } = run.transcript()
    this.#run = run
    this.#own = new Map(citations.map((citation) => [keyOf(citation), citation]))
    const { models } = run.settings
    const callable = [run.spec.model, ...(models.find(({ name }) => name === run.spec.model)?.fallbacks ?? [])]
    this.#reserved = models.some((model) => model.numbersOwnSources && callable.includes(model.name))
      ? limits.sources
      : 0
    this.#last = Math.max(this.#reserved, run.spec.lastCitation ?? 0, lastNumber(citations))
  }

  /** The source's number. Its first use in this answer makes a `citation` event. */
  cite(source: Source): number {
    const fields = cleaned(source)
    const key = keyOf(fields)
    const known = this.#own.get(key)
    if (known) return known.index
    const citation = { index: this.#numberFor(source, key), ...fields }
    this.#own.set(key, citation)
    this.#run.writer.append({ type: 'citation', data: citation })
    return citation.index
  }

  /** What a number means, if this answer or a turn that the model was shown has it. */
  find(index: number): Citation | undefined {
    return [...this.#own.values()].find((own) => own.index === index) ?? this.#run.store.earlierCitations.get(index)
  }

  #numberFor(source: Source, key: string): number {
    const taken = new Set([...this.#own.values()].map(({ index }) => index))
    if (source.isNumberedByProvider) {
      let index = 1
      while (taken.has(index)) index++
      this.#last = Math.max(this.#last, index)
      return index
    }
    for (const earlier of this.#run.store.earlierCitations.values()) {
      const isFree = earlier.index > this.#reserved && !taken.has(earlier.index)
      if (isFree && earlier.snippet === source.snippet && keyOf(earlier) === key) return earlier.index
      // In sessions of earlier releases, nothing else has counted them.
      this.#last = Math.max(this.#last, earlier.index)
    }
    return ++this.#last
  }
}

/** The earlier turns' citations that an answer's text refers to, and that it has no event for yet. */
export function reusedCitations({ steps, citations }: Transcript, earlier: ReadonlyMap<number, Citation>): Citation[] {
  if (earlier.size === 0) return []
  const ranges = steps
    .flatMap(({ text }) => [...text.replace(CODE, '').matchAll(MARK)])
    .flatMap(([, numbers = '']) => [...numbers.matchAll(/(\d+)(?: ?[-–] ?(\d+))?/g)])
  const used = new Set<number>()
  for (const [, from, to = from] of ranges) {
    for (let index = Number(from); index <= Math.min(Number(to), Number(from) + 20); index++) used.add(index)
  }
  for (const { index } of citations) used.delete(index)
  return [...used].flatMap((index) => earlier.get(index) ?? [])
}

/** The citations in a stored log, found without parsing the rest of it. */
export function citationsIn(entries: string): Citation[] {
  if (!entries.includes('["citation",')) return []
  return [...entries.matchAll(CITATION_ENTRY)].map(([, json = '']) => JSON.parse(json))
}

export function lastNumber(citations: Citation[]): number {
  return citations.reduce((last, { index }) => Math.max(last, index), 0)
}

/** Each passage of a document is a source of its own. */
function keyOf({ url, path, title, document, snippet }: Source): string {
  return document ? `${path}\n${document.passage}\n${snippet}` : (url ?? path ?? title)
}

function cleaned({ title, url, path, snippet, section, page, document }: Source): Source {
  return {
    title: clean(title, 500) ?? '',
    url: clean(url, 8192),
    path: clean(path, 4096),
    snippet: clean(snippet, 4096),
    section: clean(section, 2000),
    page: Number.isInteger(page) ? page : undefined,
    document,
  }
}

function clean(text: string | undefined, length: number): string | undefined {
  return text === undefined ? undefined : wellFormed(cut(text, length))
}
