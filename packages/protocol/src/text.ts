const NEEDS_CARE = /[\r\0\ud800-\udfff]/
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Zl}\p{Zp}\x7f-\x9f]/gu

/** Text that UTF-8 and PostgreSQL can hold: NUL and lone surrogates become U+FFFD. */
export function wellFormed(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\ufffd')
}

/** At most `length` UTF-16 units from the start, never ending in half a character. */
export function cut(text: string, length: number): string {
  if (text.length <= length) return text
  return text.slice(0, isHighSurrogate(text.charCodeAt(length - 1)) ? length - 1 : length)
}

/**
 * Text as a search compares it. Going through both cases makes one spelling of ß, ẞ and SS, and of σ and ς. Only accents
 * go: the marks of other scripts, such as Hindi's vowels, make another word.
 *
 *     foldForSearch('Café Straße') // 'CAFE STRASSE'
 */
export function foldForSearch(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase()
    .toUpperCase()
}

/** JSON for a person to approve: characters that are invisible, or that move other text, are written as escapes. */
export function visibleJson(value: unknown, indent?: number): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return JSON.stringify(value, null, indent).replace(UNSEEN, (unseen) => unseen.split('').map(escapeUnit).join(''))
}

/** Makes streamed text fit for SSE, which cannot carry CR. The result is the same wherever the text was split. */
export class TextCleaner {
  #afterCarriageReturn = false
  #heldSurrogate = ''

  push(delta: string): string {
    if (!this.#afterCarriageReturn && !this.#heldSurrogate && !NEEDS_CARE.test(delta)) return delta
    if (delta === '') return ''
    const text = this.#heldSurrogate + (this.#afterCarriageReturn && delta[0] === '\n' ? delta.slice(1) : delta)
    this.#afterCarriageReturn = text.endsWith('\r')
    this.#heldSurrogate = isHighSurrogate(text.charCodeAt(text.length - 1)) ? text.slice(-1) : ''
    return wellFormed(text.slice(0, text.length - this.#heldSurrogate.length)).replace(/\r\n?/g, '\n')
  }

  /** What is still held back when the text ends. */
  end(): string {
    const rest = wellFormed(this.#heldSurrogate)
    this.#heldSurrogate = ''
    return rest
  }
}

/** For readers that do not show tool calls: puts a blank line where a call parts text that has no line break there. */
export class TextJoiner {
  #last = '\n'
  #isAfterCall = false

  noteCall(): void {
    this.#isAfterCall = true
  }

  push(delta: string): string {
    const runsOn = this.#isAfterCall && !this.#last.endsWith('\n') && !delta.startsWith('\n')
    this.#isAfterCall = false
    this.#last = delta
    return runsOn ? `\n\n${delta}` : delta
  }
}

function isHighSurrogate(unit: number): boolean {
  return unit >= 0xd800 && unit <= 0xdbff
}
