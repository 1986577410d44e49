import type { Block } from './blocks.ts'
import { isFigure, type Row, tableBlocks } from './tables.ts'

/**
 * Finds the tables on a sheet, whose rows are listed by number, with holes. Blank rows and columns part two tables only
 * where what follows looks like a table of its own, since people also use them as spacing.
 */
export function sheetBlocks(rows: Row[]): Block[] {
  const bands: Row[][] = []
  let previous = Number.NEGATIVE_INFINITY
  rows.forEach((row, number) => {
    if (!row.some((cell) => cell?.text)) return
    if (number > previous + 1) bands.push([])
    bands.at(-1)?.push(row)
    previous = number
  })
  const tables: Row[][] = []
  for (const band of bands) {
    const above = tables.at(-1)
    if (above && goesOn(above, band)) for (const row of band) above.push(row)
    else tables.push(band)
  }
  return tables.flatMap(sideBySide).flatMap((table) => tableBlocks(table))
}

function columnsOf(row: Row): number[] {
  return row.flatMap((cell, column) => (cell?.text ? column : []))
}

function goesOn(above: Row[], band: Row[]): boolean {
  const isWide = (row: Row): boolean => columnsOf(row).length > 1
  const [header, last, first] = [above.find(isWide), above.findLast(isWide), band.find(isWide)]
  if (!header || !last || !first) return false
  const [known, next] = [[...columnsOf(header), ...columnsOf(last)], columnsOf(first)]
  if (!next.every((column) => known.includes(column))) return false
  // Words where the rows above have figures are a new header.
  return (
    first.some(isFigure) || (!last.some(isFigure) && isWide(band[0] ?? []) && next.length === columnsOf(last).length)
  )
}

/** Tables side by side have a blank column between them, and do not cover the same rows. */
function sideBySide(rows: Row[]): Row[][] {
  const extents: { top: number; bottom: number }[] = []
  rows.forEach((row, at) => {
    for (const column of columnsOf(row)) extents[column] = { top: extents[column]?.top ?? at, bottom: at }
  })
  const parts: { from: number; to: number; top: number; bottom: number }[] = []
  extents.forEach(({ top, bottom }, column) => {
    const part = parts.at(-1)
    if (part?.to !== column || top > part.bottom) parts.push({ from: column, to: column + 1, top, bottom })
    else Object.assign(part, { to: column + 1, top: Math.min(part.top, top), bottom: Math.max(part.bottom, bottom) })
  })
  // Figures need the labels to their left, unless those are figures too.
  const startsWithFigure = ({ from, bottom }: { from: number; bottom: number }): boolean =>
    isFigure(rows[bottom]?.[from])
  const areTables = parts.every((part, at) => {
    const left = parts[at - 1]
    const standsApart = !left || part.bottom !== left.bottom || Math.abs(part.top - left.top) > 1
    return part.to - part.from > 1 && standsApart && (!left || !startsWithFigure(part) || startsWithFigure(left))
  })
  return areTables && parts.length > 1 ? parts.map(({ from, to }) => rows.map((row) => row.slice(from, to))) : [rows]
}
