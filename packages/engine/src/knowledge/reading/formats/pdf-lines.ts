import { markedText, type Run } from '../blocks.ts'

/** PDFium's character for a hyphen that ends a line. */
export const LINE_END_HYPHEN = '\x02'
/** A gap this many times the font's size parts two cells or columns. */
const CELL_GAP = 1.1
const WORD_GAP = 0.15
const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' }
const LEFT_TO_RIGHT = /[\p{L}\p{N}]/u

export interface Glyph {
  character: string
  left: number
  right: number
  /** What the glyphs that were drawn together share. The baseline grows up the page. */
  run: { size: number; baseline: number; isBold: boolean; isLevel: boolean }
  /** The white space after it. A tab is a wide gap in text that was put in order here. */
  after: '' | ' ' | '\t' | '\n'
}

/** A thin, level stroke. */
export interface Rule {
  left: number
  right: number
  height: number
}

export interface Fragment {
  text: string
  left: number
  right: number
}

export interface Line {
  /** The line's text, parted at wide gaps. */
  cells: Fragment[]
  size: number
  baseline: number
  isBold: boolean
  /** The lines that it was made of, if it is a table's row whose cells wrap. */
  parts?: Line[]
}

/** Lines in the order in which the page draws them, which is the order in which its author wrote them. */
export function linesOf(glyphs: Glyph[], rules: Rule[]): Line[] {
  const lines: Line[] = []
  let start = 0
  glyphs.forEach((glyph, at) => {
    const next = glyphs[at + 1]
    if (next && !endsLine(glyph, next)) return
    lines.push(lineOf(glyphs.slice(start, at + 1), rules))
    start = at + 1
  })
  return lines
}

function endsLine(glyph: Glyph, next: Glyph): boolean {
  if (!glyph.run.isLevel || !next.run.isLevel) return glyph.after === '\n' || glyph.character === LINE_END_HYPHEN
  return Math.abs(glyph.run.baseline - next.run.baseline) > 0.7 * Math.max(glyph.run.size, next.run.size)
}

function lineOf(glyphs: Glyph[], rules: Rule[]): Line {
  const { size, baseline } = glyphs.map(({ run }) => run).sort((a, b) => a.size - b.size)[
    glyphs.length >> 1
  ] as Glyph['run']
  const rightToLeft = glyphs.filter(({ character }) => RIGHT_TO_LEFT.test(character)).length
  const ordered = rightToLeft > 0 && glyphs[0]?.run.isLevel ? inReadingOrder(glyphs, rightToLeft) : glyphs
  const strokes = rules.filter((rule) => Math.abs(rule.height - baseline) < size && crossesOut(rule, glyphs))
  const cells: (Fragment & { runs: Run[] })[] = []
  ordered.forEach((glyph, at) => {
    const previous = ordered[at - 1]
    let cell = cells.at(-1)
    const gap = cell && glyph.run.isLevel ? Math.max(glyph.left - cell.right, cell.left - glyph.right) : 0
    const isApart = ordered === glyphs ? gap > CELL_GAP * size : previous?.after === '\t'
    // In accounts, the next column's currency sign stands right behind an amount.
    const opensAmount =
      previous?.after && /\p{Sc}/u.test(glyph.character) && /^\p{Sc} [^\p{L}]+$/u.test(cell?.text ?? '')
    if (
      !cell ||
      opensAmount ||
      (isApart && !isPrefix(cell.text, cells.length === 1) && !/[%)]/.test(glyph.character))
    ) {
      cell = { text: '', runs: [], left: glyph.left, right: glyph.right }
      cells.push(cell)
    }
    const middle = (glyph.left + glyph.right) / 2
    const isStruck = strokes.some(({ left, right }) => left < middle && middle < right)
    const isRaised =
      at > 0 && glyph.run.isLevel && glyph.run.size < 0.85 * size && glyph.run.baseline > baseline + 0.15 * size
    const space = cell.text && (previous?.after || isApart) ? ' ' : ''
    const run = cell.runs.at(-1)
    if (run && !isRaised && !run.isRaised && run.isStruck === isStruck) run.text += space + glyph.character
    else cell.runs.push({ text: space }, { text: glyph.character, isStruck, isRaised })
    cell.text += space + glyph.character
    cell.left = Math.min(cell.left, glyph.left)
    cell.right = Math.max(cell.right, glyph.right)
  })
  const shown = cells.map(({ runs, left, right }) => {
    const text = markedText(runs)
    return { text: ordered === glyphs ? text : withBracketsFacingIn(text), left, right }
  })
  return { cells: shown, size, baseline, isBold: glyphs.every(({ run }) => run.isBold) }
}

/** A stroke through the middle of letters begins and ends with them. A chart's grid or a table's border does not. */
function crossesOut({ left, right, height }: Rule, glyphs: Glyph[]): boolean {
  const crossed = glyphs.filter((glyph) => {
    const { run } = glyph
    const rise = (height - run.baseline) / run.size
    return run.isLevel && rise > 0.18 && rise < 0.48 && left < glyph.right && glyph.left < right
  })
  const endsAt = (side: 'left' | 'right', place: number): boolean =>
    crossed.some((glyph) => Math.abs(glyph[side] - place) < 0.4 * glyph.run.size)
  return endsAt('left', left) && endsAt('right', right)
}

/** Programs disagree on which bracket opens in right-to-left text, but the spaces around it show. */
function withBracketsFacingIn(text: string): string {
  return text.replace(
    /(?<!\S)[)\]](?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}\p{M}%.])[([](?![^\s.,،:;])/gu,
    (bracket) => MIRRORED[bracket] ?? bracket,
  )
}

export function joinLines(text: string, line: string): string {
  if (text.endsWith(LINE_END_HYPHEN)) return text + line
  if (/^([•◦–\p{So}-]|\(?\w{1,2}[.)]) /u.test(line)) return `${text}\n${line}`
  const unspaced = /^[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]{2}$/.test(text.slice(-1) + line.slice(0, 1))
  return unspaced ? text + line : `${text} ${line}`
}

/** A bullet, an item's number or a currency sign belongs to what follows it, however far off. */
function isPrefix(text: string, opensLine: boolean): boolean {
  return /^\p{Sc}$/u.test(text) || (opensLine && /^([^\p{L}\p{N}]|\(?\w{1,3}[.)])$/u.test(text))
}

/** A page holds right-to-left text as it looks, so its order is rebuilt from where the glyphs stand. */
function inReadingOrder(glyphs: Glyph[], rightToLeft: number): Glyph[] {
  const isRightToLeft = rightToLeft * 2 >= glyphs.filter(({ character }) => /\p{L}/u.test(character)).length
  const direction = isRightToLeft ? -1 : 1
  const clusters = clustersOf(glyphs)
  const first = (cluster: Glyph[] | undefined): Glyph => cluster?.[0] as Glyph
  const middle = (cluster: Glyph[]): number => first(cluster).left + first(cluster).right
  clusters.sort((a, b) => direction * (middle(a) - middle(b)))
  const gaps = clusters.map((cluster, at) => {
    const [glyph, next] = [first(cluster), clusters[at + 1]?.[0]]
    return next ? Math.max(next.left - glyph.right, glyph.left - next.right) / glyph.run.size : 0
  })
  // One letter for each cluster: with the line's direction, against it, a digit, or neutral.
  const kinds = clusters.map((cluster, at) => {
    const { character } = first(cluster)
    const kind = RIGHT_TO_LEFT.test(character)
      ? 'r'
      : /\p{N}/u.test(character)
        ? 'd'
        : LEFT_TO_RIGHT.test(character)
          ? 'l'
          : 'n'
    return kind + ((gaps[at] ?? 0) > CELL_GAP ? '|' : (gaps[at] ?? 0) > WORD_GAP ? ' ' : '.')
  })
  const against = isRightToLeft ? /(?:[ld][. ](?:[nd][. ])*)*l|d(?:\.(?:n\.)?d)*/g : /r(?:[. ](?:n[. ])*r)*/g
  for (const { index, 0: found } of kinds.join('').matchAll(against)) {
    const [from, count] = [index / 2, (found.length + 1) / 2]
    clusters.splice(from, count, ...clusters.slice(from, from + count).reverse())
    gaps.splice(from, count - 1, ...gaps.slice(from, from + count - 1).reverse())
  }
  return clusters.flatMap((cluster, at) => {
    const pair = [first(cluster).character, clusters[at + 1]?.[0]?.character ?? '']
    const changesScript = pair.some((one) => RIGHT_TO_LEFT.test(one)) && pair.some((one) => /[a-z]/i.test(one))
    const gap = gaps[at] ?? 0
    const after = gap > CELL_GAP ? '\t' : gap > WORD_GAP || changesScript ? ' ' : ''
    return inLetterOrder(cluster).map(
      (glyph, index): Glyph => ({ ...glyph, after: index === cluster.length - 1 ? after : '' }),
    )
  })
}

/** The letters of a ligature share one box, and stay together. A vowel sign joins the letter that it stands nearest to. */
function clustersOf(glyphs: Glyph[]): Glyph[][] {
  const { letters = [], marks = [] } = Object.groupBy(glyphs, ({ character }) =>
    /\p{M}/u.test(character) ? 'marks' : 'letters',
  )
  if (letters.length === 0) return [marks]
  const clusters: [Glyph, ...Glyph[]][] = []
  for (const glyph of letters) {
    const last = clusters.at(-1)
    if (last?.[0].left === glyph.left && last[0].right === glyph.right) last.push(glyph)
    else clusters.push([glyph])
  }
  for (const mark of marks) {
    const distance = ([{ left, right }]: [Glyph, ...Glyph[]]): number => Math.abs(left + right - mark.left - mark.right)
    const cluster = clusters.reduce((best, one) => (distance(one) < distance(best) ? one : best))
    const [letter] = cluster
    // PDFium may have given the sign a part of the letter's box.
    cluster[0] = { ...letter, left: Math.min(letter.left, mark.left), right: Math.max(letter.right, mark.right) }
    cluster.push(mark)
  }
  return clusters
}

/** PDFium turns a ligature's letters round with the rest of the line, unless it took the ligature apart itself. */
function inLetterOrder(cluster: Glyph[]): Glyph[] {
  const text = cluster.map(({ character }) => character).join('')
  const isTurned = RIGHT_TO_LEFT.test(text) && /^\p{L}+$/u.test(text) && !/^(ل[اأإآ]|ا?لله)$/.test(text)
  return isTurned ? cluster.toReversed() : cluster
}
