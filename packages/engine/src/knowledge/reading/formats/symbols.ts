import { codePoint } from 'dingbat-to-unicode'

const SYMBOL_FONT = /^(Symbol|Webdings|Wingdings( [23])?)$/i
/** The exact forms of these are so rare that neither a model nor a reader's fonts may know them. */
const COMMON_FORMS: Record<string, string> = {
  '🗶': '✗',
  '🗴': '✗',
  '🗹': '☑',
  '🗷': '☒',
  '⌧': '☒',
  '🞎': '☐',
  '🞏': '☐',
  '🡪': '→',
}

/**
 * Text as its font shows it. A symbol font draws signs such as μ, ≤ and ✓ for ordinary letters, or for the same codes
 * moved up to U+F000.
 */
export function inFont(text: string, font = ''): string {
  if (!SYMBOL_FONT.test(font)) return text
  return text.replace(/[!-\xff\uf020-\uf0ff]/g, (character) => {
    const sign = codePoint(font, character.charCodeAt(0) & 0xff)?.string ?? character
    return COMMON_FORMS[sign] ?? sign
  })
}
