import { Marked, type MarkedToken, type TokenizerExtension } from 'marked'
import cjkFriendly from 'marked-cjk-friendly'

export interface MathToken {
  type: 'math'
  raw: string
  text: string
  display: boolean
}

export type Token = MarkedToken | MathToken

function math(level: TokenizerExtension['level'], pattern: RegExp): TokenizerExtension {
  return {
    name: 'math',
    level,
    // The look ahead is bounded, since marked asks again after every token.
    start: level === 'inline' ? (source) => /\$/.exec(source.slice(0, 4000))?.index : undefined,
    tokenizer(source) {
      const [raw, ...groups] = pattern.exec(source) ?? []
      if (raw) return { type: 'math', raw, text: groups.find(Boolean), display: level === 'block' }
    },
  }
}

const marked = new Marked(cjkFriendly(), {
  // HTML is text here. So are link definitions, which would hide their lines and change blocks that have settled.
  tokenizer: { html: () => undefined, def: () => undefined },
  extensions: [
    math('block', /^ {0,3}(?:\$\$((?:[^$\n]|\n(?!\n)){1,4000})\$\$|\\\[((?:(?!\\\]|\n\n).){1,4000})\\\]) *(?=\n|$)/s),
    math('inline', /^(?:\\\((.{1,1000}?)\\\)|\$\$([^$]{1,1000})\$\$|\\\[(\s.{1,1000}?)\\\])/s),
    // Single dollars must hug their formula and end a word, which prices and shell variables do not.
    math('inline', /^\$([^\s$`](?:[^$`\n]{0,300}[^\s$`\\])?)\$(?![\w{(])/),
  ],
})

function lex(text: string): Token[] {
  try {
    return marked.lexer(text) as Token[]
  } catch {
    // Nesting by the thousand overflows the stack.
    return [{ type: 'code', raw: text, text }]
  }
}

/** Splits a growing text into Markdown blocks, reading again only those that more text can still change. */
export class BlockReader {
  #settled: Token[] = []
  #settledText = ''

  read(text: string): Token[] {
    if (text.slice(0, this.#settledText.length) !== this.#settledText) {
      this.#settled = []
      this.#settledText = ''
    }
    const rest = text.slice(this.#settledText.length)
    const fresh = lex(rest)
    const blocks = [...this.#settled, ...fresh]
    // The last block may yet join the one before it, as `2` does when it becomes `2.`, so both stay open.
    const lastBreak = fresh.findLastIndex(({ type }, index) => type === 'space' && index < fresh.length - 2)
    const closed = fresh.slice(0, lastBreak + 1)
    const closedText = closed.map(({ raw }) => raw).join('')
    // marked rewrites the source of some nested blocks, and then their length says nothing about where they end.
    if (closedText.endsWith('\n\n') && rest.startsWith(closedText)) {
      this.#settled = this.#settled.concat(closed)
      this.#settledText = text.slice(0, this.#settledText.length + closedText.length)
    }
    return blocks
  }
}
