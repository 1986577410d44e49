import { oneLine } from '../blocks.ts'
import type { Glyph } from './pdf-lines.ts'

/** What a page prints where a value is to be written. */
const BLANK = /^[_.…☐□❑○]$/
const USUAL_SIZE = 10

export interface Area {
  left: number
  right: number
  bottom: number
  top: number
}

export interface Field extends Area {
  text: string
  isTick: boolean
}

/** Puts a form's values among the page's glyphs, since it is the printed words around a value that say what it is. */
export function withFields(printed: Glyph[], fields: Field[]): Glyph[] {
  if (fields.length === 0) return printed
  const size = printed.map(({ run }) => run.size).sort((a, b) => a - b)[printed.length >> 1] ?? USUAL_SIZE
  const glyphs = printed.filter(
    (glyph) =>
      !(BLANK.test(glyph.character) && fields.some((field) => isBeside(glyph, field) && gap(glyph, field) < 0)),
  )
  for (const field of fields.toSorted((a, b) => b.top - a.top || a.left - b.left)) {
    const { at, baseline } = placeOf(field, glyphs, size)
    const character = oneLine(field.text)
    // An empty part of a wide field is a gap between columns, and a tick stays with its label.
    const right = field.isTick ? field.right : Math.min(field.right, field.left + (character.length * size) / 2)
    const previous = glyphs[at - 1]
    if (previous) previous.after ||= ' '
    const run = { size, baseline, isBold: false, isLevel: true }
    glyphs.splice(at, 0, { character, left: field.left, right, run, after: ' ' })
  }
  return glyphs
}

/** A value follows the words on its left, and a tick goes with the nearer words. With none, it gets a line of its own. */
function placeOf(field: Field, glyphs: Glyph[], size: number): { at: number; baseline: number } {
  const row = glyphs.filter((glyph) => isBeside(glyph, field))
  const before = row.filter((glyph) => middle(glyph) < field.right)
  const nearest = least(field.isTick || before.length === 0 ? row : before, (glyph) => Math.max(0, gap(glyph, field)))
  if (nearest) return { at: glyphs.indexOf(nearest) + Number(before.includes(nearest)), baseline: nearest.run.baseline }
  const above = least(
    glyphs.filter(({ run }) => run.baseline > field.bottom),
    (glyph) => glyph.run.baseline + Math.max(0, gap(glyph, field)) / 4,
  )
  let at = above ? glyphs.indexOf(above) : 0
  while (above && Math.abs((glyphs[at]?.run.baseline ?? Number.NaN) - above.run.baseline) < size / 2) at++
  return { at, baseline: Math.max(field.bottom, field.top - 1.2 * size) }
}

function isBeside({ run }: Glyph, { bottom, top }: Area): boolean {
  return run.isLevel && run.baseline > bottom - run.size / 3 && run.baseline < top - run.size / 3
}

/** How far a glyph's middle is from a field's sides. Below 0 between them. */
function gap(glyph: Glyph, { left, right }: Area): number {
  return Math.max(left - middle(glyph), middle(glyph) - right)
}

function middle({ left, right }: Glyph): number {
  return (left + right) / 2
}

/** Of equals, the last. */
function least(glyphs: Glyph[], measure: (glyph: Glyph) => number): Glyph | undefined {
  return glyphs.reduce((best, glyph) => (best && measure(best) < measure(glyph) ? best : glyph), glyphs[0])
}
