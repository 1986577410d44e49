import { GrowingLexer } from './growing-lexer.ts'
import type { Token } from './lex.ts'

/** Splits a growing text into Markdown blocks, reading again only those that more text can still change. */
export class BlockReader {
  readonly #lexer = new GrowingLexer()
  #settled: Token[] = []
  #settledText = ''

  read(text: string): Token[] {
    if (text.slice(0, this.#settledText.length) !== this.#settledText) {
      this.#settled = []
      this.#settledText = ''
    }
    const rest = text.slice(this.#settledText.length)
    const fresh = this.#lexer.lex(rest)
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
