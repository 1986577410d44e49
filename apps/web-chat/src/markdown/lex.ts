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
  tokenizer: {
    // HTML is text here. So are link definitions, which would hide their lines and change blocks that have settled.
    html: () => undefined,
    def: () => undefined,
    // One tilde means "about" or a range. `false` leaves two of them to the usual rule.
    del: (source) => (source.startsWith('~~') ? false : undefined),
  },
  extensions: [
    math('block', /^ {0,3}(?:\$\$((?:[^$\n]|\n(?!\n)){1,4000})\$\$|\\\[((?:(?!\\\]|\n\n).){1,4000})\\\]) *(?=\n|$)/s),
    math('inline', /^(?:\\\((.{1,1000}?)\\\)|\$\$([^$]{1,1000})\$\$|\\\[(\s.{1,1000}?)\\\])/s),
    // Single dollars must hug their formula and end a word, which prices and shell variables do not.
    math('inline', /^\$([^\s$`](?:[^$`\n]{0,300}[^\s$`\\])?)\$(?![\w{(])/),
  ],
})

export function lex(text: string): Token[] {
  try {
    return marked.lexer(text) as Token[]
  } catch {
    // Nesting by the thousand overflows the stack.
    return [{ type: 'code', raw: text, text }]
  }
}
