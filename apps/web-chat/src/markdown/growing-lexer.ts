import type { Tokens } from 'marked'
import { lex, type Token } from './lex.ts'

/** The last item or row may yet turn into something else, which changes how the one before it ends. */
const OPEN = 2
/** A block no longer than this may yet prove to be inside a formula, whose lines can start with `-` or `+`. */
const LONGEST_FORMULA = 4000

/** The start of a list or table, which more text cannot change. Its `raw` is the text of what it holds. */
interface Head {
  block: Tokens.List | Tokens.Table
  /** Stands in for it, so that what follows is read as more of the same block. */
  leadIn: string
}

/** Gives what `lex` gives. As a text grows, a long list or table is read again only from its last items or rows. */
export class GrowingLexer {
  #text = ''
  #tokens: Token[] = []

  lex(text: string): Token[] {
    this.#tokens = (text.startsWith(this.#text) && lexOn(this.#tokens, text)) || lex(text)
    this.#text = text
    return this.#tokens
  }
}

function lexOn(earlier: Token[], text: string): Token[] | undefined {
  const index = earlier.findLastIndex(
    ({ type, raw }) => (type === 'list' || type === 'table') && raw.length > LONGEST_FORMULA,
  )
  const head = headOf(earlier[index])
  if (!head) return undefined
  const before = earlier.slice(0, index)
  const settledText = before.map(({ raw }) => raw).join('') + head.block.raw
  if (!text.startsWith(settledText)) return undefined
  const [tail, ...after] = lex(head.leadIn + text.slice(settledText.length))
  const whole = tail && join(head, tail)
  return whole && [...before, whole, ...after]
}

function headOf(block: Token | undefined): Head | undefined {
  if (block?.type === 'table' && block.rows.length > OPEN) {
    const rows = block.rows.slice(0, -OPEN)
    const lines = block.raw.split('\n', 2 + rows.length)
    return { block: { ...block, rows, raw: `${lines.join('\n')}\n` }, leadIn: `${lines[0]}\n${lines[1]}\n` }
  }
  if (block?.type === 'list' && block.items.length > OPEN) {
    const items = block.items.slice(0, -OPEN)
    // Whether this blank line is inside the list depends on what the last item turns out to be.
    if (block.items.findIndex(({ raw }) => /\n[ \t]*\n$/.test(raw)) === items.length) return undefined
    const marker = /^ *\S+/.exec(block.items[items.length]?.raw ?? '')?.[0]
    const raw = items.map((item) => item.raw).join('')
    return { block: { ...block, items, raw }, leadIn: `${marker} x\n${block.loose ? '\n' : ''}` }
  }
}

function join({ block, leadIn }: Head, tail: Token): Token | undefined {
  const raw = block.raw + tail.raw.slice(leadIn.length)
  if (block.type === 'table' && tail.type === 'table') return { ...block, raw, rows: block.rows.concat(tail.rows) }
  // The first blank line in a list changes every item of it.
  if (block.type === 'list' && tail.type === 'list' && block.loose === tail.loose) {
    return { ...block, raw, items: block.items.concat(tail.items.slice(1)) }
  }
}
