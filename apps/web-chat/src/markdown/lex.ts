import { Marked, type MarkedToken, Tokenizer, type Tokens } from 'marked'
import cjkFriendly from 'marked-cjk-friendly'
import { displayAfterLine, type MathToken, mathExtensions } from './math.ts'
import { plainSigns } from './plain-signs.ts'

export type Token = MarkedToken | MathToken

/** Scripts without spaces go straight on after a link. Their letters belong to it only after a sign such as `/`. */
const END_OF_LINK =
  /[\s\u3000-\u303f\uff00-\uff65“”‘’]|(?<=[a-z\d])[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/iu
const PIPE = /(?<!\\)\|/g
const CODE_OR_MATH = /(`+).+?\1|\$\$.+?\$\$|\$(?!\s)[^$]+(?<!\s)\$(?!\w)|\\\(.+?\\\)/g

// A tokenizer that gives `false` leaves the text to the usual rule, and one that gives `undefined` turns the rule off.
const marked = new Marked(cjkFriendly(), plainSigns, {
  extensions: mathExtensions,
  tokenizer: {
    // HTML is text here. So are link definitions, which would hide their lines and change blocks that have settled.
    html: () => undefined,
    def: () => undefined,
    // One tilde means "about" or a range.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    // `>5 days` means "more than".
    blockquote: (source) => (/^ *>=?\p{Sc}?\d|^ *>= /u.test(source) ? undefined : false),
    // A line of `=` inside a formula underlines no heading.
    lheading: (source) => (displayAfterLine(source) === undefined ? false : undefined),
    url(source) {
      if (!/^(https?:|www\.)/i.test(source)) return false
      return Tokenizer.prototype.url.call(this, source.slice(0, END_OF_LINK.exec(source)?.index))
    },
    table: readTable,
  },
})

/** Markdown drops the cells that a row has too many. Models mean such pipes as part of a cell, so they are escaped. */
function readTable(this: Tokenizer, source: string): Tokens.Table | undefined {
  const [written] = this.rules.block.table.exec(source) ?? []
  if (!written) return undefined
  const lines = written.split('\n')
  const columns = cellBreaks(lines[1] ?? '').length + 1
  const escaped = lines.map((line, index) => escapeSurplus(line, columns, index > 0)).join('\n')
  const table = Tokenizer.prototype.table.call(this, escaped)
  return table && { ...table, raw: written.slice(0, written.length - (escaped.length - table.raw.length)) }
}

function escapeSurplus(line: string, columns: number, joinsRest: boolean): string {
  if (cellBreaks(line).length < columns) return line
  let row = line.replace(CODE_OR_MATH, (span) => span.replace(PIPE, '\\|'))
  const surplus = joinsRest ? cellBreaks(row).slice(columns - 1) : []
  for (const index of surplus.reverse()) row = `${row.slice(0, index)}\\${row.slice(index)}`
  return row
}

/** The places of the pipes that stand between two cells. */
function cellBreaks(line: string): number[] {
  const [first, last] = [line.search(/\S/), line.trimEnd().length - 1]
  return [...line.matchAll(PIPE)].map(({ index }) => index).filter((index) => index !== first && index !== last)
}

export function lex(text: string): Token[] {
  try {
    return marked.lexer(text) as Token[]
  } catch {
    // Nesting by the thousand overflows the stack.
    return [{ type: 'code', raw: text, text }]
  }
}
