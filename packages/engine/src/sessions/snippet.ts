import { cut, foldForSearch, wellFormed } from '@millrace/protocol'
import type { MarkedToken, Token } from 'marked'

/** How much of the text a snippet has before the word, and from the word on. */
const LEAD = 24
const LENGTH = 100
/** Markdown is read only this far to either side of the word, so that a long answer costs no more than a short one. */
const REACH = 500

const FENCE = /^[ \t>]*(?:`{3,}[^`\n]*|~{3,}.*)$/gm
/** A rule, the underline of a heading, or what parts a table's head from its rows. */
const DIVIDER = /^[\s|:=*_-]*$/
const LINE_MARKS = /^(?:[\s>]|#{1,6}\s|[-*+]\s(?:\[[ xX]\]\s)?)+/

/** One line of `text` around a folded word that it holds, as its reader sees it. */
export async function snippetOf(text: string, word: string, isMarkdown: boolean): Promise<string> {
  const place = placeOf(text, word)
  if (!isMarkdown) return lineAround(text, place)
  const [start, end] = [Math.max(0, place - REACH), place + REACH]
  // Loaded here, so that no start of the server waits for it.
  const { Lexer } = await import('marked')
  let isCode = (text.slice(0, start).match(FENCE)?.length ?? 0) % 2 === 1
  const lines = wellFormed(text.slice(start, end))
    .split('\n')
    .map((line) => {
      if (line.match(FENCE)) isCode = !isCode
      else if (isCode) return line
      else if (!DIVIDER.test(line)) return wordsOf(Lexer.lexInline(withoutBlockMarks(line)))
      return ''
    })
  const plain = `${start > 0 ? '…' : ''}${lines.join(' ').replace(/\s+/g, ' ').trim()}${end < text.length ? '…' : ''}`
  const plainPlace = placeOf(plain, word)
  // A word that is only in a link's address is shown there.
  return plainPlace < 0 ? lineAround(text, place) : lineAround(plain, plainPlace)
}

function withoutBlockMarks(line: string): string {
  const rest = line.replace(LINE_MARKS, '')
  return rest.startsWith('|') ? rest.replace(/(?<!\\)\|/g, ' ') : rest
}

function wordsOf(tokens: Token[]): string {
  const words = (tokens as MarkedToken[]).map((token) => {
    // One tilde means "about" or a range.
    if (token.type === 'del' && !token.raw.startsWith('~~')) return `~${wordsOf(token.tokens)}~`
    if (token.type === 'html') return token.raw.replace(/^<br\s*\/?>$/i, ' ')
    if ('tokens' in token && token.tokens) return wordsOf(token.tokens)
    return 'text' in token ? token.text : ' '
  })
  return words.join('')
}

/** Where a folded word first is in the text, or -1. */
function placeOf(text: string, word: string): number {
  let [place, rest] = [0, foldForSearch(text).indexOf(word)]
  if (rest < 0) return -1
  // Folding changes lengths, so the place is found by halving.
  for (let step = 2 ** Math.floor(Math.log2(text.length)); step >= 1; step /= 2) {
    const { length } = foldForSearch(text.slice(place, place + step))
    if (length <= rest) [place, rest] = [place + step, rest - length]
  }
  return place
}

function lineAround(text: string, place: number): string {
  const start = Math.max(0, place - LEAD)
  // It starts at a word or, in a script without spaces, at least at a whole character.
  const lead = text.slice(start, place).replace(start > 0 ? /^\S*\s|^\p{Surrogate}/u : '', '')
  const line = `${lead}${cut(text.slice(place), LENGTH)}`.replace(/\s+/g, ' ').trim()
  return `${start > 0 ? '…' : ''}${line}${text.length > place + LENGTH ? '…' : ''}`
}
