import type { TokenizerExtension } from 'marked'

export interface MathToken {
  type: 'math'
  raw: string
  text: string
  display: boolean
}

/** Any character of a paragraph. */
const INSIDE = String.raw`(?:(?!\n\n)[^])`
const DISPLAY = [
  String.raw`\$\$((?:\\\$|(?!\$|\n\n)[^]){1,4000}?)\$\$`,
  String.raw`\\\[((?:(?!\\\]|\n\n)[^]){1,4000})\\\]`,
  String.raw`(\\begin\{([a-zA-Z]+\*?)\}${INSIDE}{1,4000}?\\end\{\4\})`,
].join('|')
const BLOCK = new RegExp(String.raw`^ {0,3}(?:${DISPLAY}) *(?=\n|$)`)
const BLOCK_AFTER_LINE = /\n(?= {0,3}(?:\$\$|\\\[|\\begin\{))/g
const BRACKETED = /^(?:\\\((.{1,1000}?)\\\)|\\\[(\s.{1,1000}?)\\\])/s
const DOUBLE_DOLLARS = /^\$\$((?:\\.|[^$\\]){1,1000})\$\$(?!\$)/s
/** Single dollars must hug their formula and end a word, which most prices and shell variables do not. */
const SINGLE_DOLLARS = /^\$(?!\s)((?:\\.|[^$\\`\n]){1,300})(?<!\s)\$(?![\w{(]|\$(?!\S+\$))/

/** Where in a paragraph a display formula starts a line, if one does. */
export function displayAfterLine(source: string): number | undefined {
  // The look ahead is bounded, since marked asks again for every block.
  const [paragraph = ''] = source.slice(0, 4000).split('\n\n', 1)
  for (const { index } of paragraph.matchAll(BLOCK_AFTER_LINE))
    if (BLOCK.test(source.slice(index + 1))) return index + 1
}

/** Whether what stands between two dollar signs is TeX, and not the text between two prices. */
function isTex(text: string): boolean {
  if (/[\\^_{]/.test(text)) return true
  let depth = 0
  for (const [bracket] of text.matchAll(/[()[\]]/g)) {
    depth += '(['.includes(bracket) ? 1 : -1
    if (depth < 0) return false
  }
  const hasWords = /\p{Script=Han}/u.test(text) || (/\s/.test(text) && /\p{L}{2}/u.test(text))
  const isJoint = /^[\s\-–/,.]+$/.test(text) || /[-–/,]\s*([A-Z]{2,3})?$/.test(text) || /^\s*[/,]/.test(text)
  return depth === 0 && !isJoint && (!hasWords || /[=+<>*|]| - /.test(text))
}

function token(match: RegExpExecArray | null, display: boolean): MathToken | undefined {
  const text = match?.slice(1).find(Boolean)
  // An environment such as `align` can be set only on lines of its own.
  return match && text
    ? {
        type: 'math',
        raw: match[0],
        text,
        display: display || /\\begin\{(align|gather|eq)[a-z]*(?<!ed)\*?\}/.test(text),
      }
    : undefined
}

export const mathExtensions: TokenizerExtension[] = [
  { name: 'math', level: 'block', start: displayAfterLine, tokenizer: (source) => token(BLOCK.exec(source), true) },
  {
    name: 'math',
    level: 'inline',
    start: (source) => /\$/.exec(source.slice(0, 4000))?.index,
    tokenizer(source, before) {
      if (!source.startsWith('$')) return token(BRACKETED.exec(source), false)
      const last = before.at(-1)
      // The rest of a run such as `$$$`.
      if (last?.type === 'text' && last.raw.endsWith('$')) return undefined
      const formula = token(DOUBLE_DOLLARS.exec(source) ?? SINGLE_DOLLARS.exec(source), false)
      return formula && isTex(formula.text) ? formula : undefined
    },
  },
]
