import { type Fragment, joinLines, type Line } from './pdf-lines.ts'

/** More lines than this are a column of prose. */
const MOST_CELL_LINES = 12
/** A row has a cell whose lines are all shorter than this, and columns of prose have none. */
export const COLUMN_LENGTH = 28

interface Piece extends Fragment {
  line: Line
}

/** The lines of one cell, from the top. */
type Stack = [Piece, ...Piece[]]

/**
 * Makes one line of each table row whose cells wrap. Word processors and browsers draw such a row cell by cell, so its
 * text goes down one cell and then up again to the next.
 */
export function withWholeRows(lines: Line[]): Line[] {
  const rows: Stack[][] = []
  for (const line of lines) {
    for (const [at, cell] of line.cells.entries()) {
      const piece = { ...cell, line }
      const row = rows.at(-1) ?? []
      const stack = row.at(-1)
      const over = row.filter((one) => one.some((other) => overlaps(other, piece)))
      if (at === 0 && stack && over.length === 1 && over[0] === stack && wrapsTo(stack, piece)) stack.push(piece)
      else if (at > 0 || (stack && over.length === 0 && isLevelWith(row, line))) row.push([piece])
      else rows.push([[piece]])
    }
  }
  return rows.flatMap(joined)
}

const top = (stack: Stack): number => stack[0].line.baseline
const bottom = (stack: Stack): number => (stack.at(-1) as Piece).line.baseline

function overlaps(one: Fragment, other: Fragment): boolean {
  return one.left < other.right && other.left < one.right
}

/** A figure under a figure is the next row's. */
function wrapsTo(stack: Stack, piece: Piece): boolean {
  const above = stack.at(-1) as Piece
  const { size, baseline } = piece.line
  const drop = (above.line.baseline - baseline) / size
  return drop > 0.8 && drop < 1.7 && Math.abs(above.line.size - size) < 0.5 && /\p{L}/u.test(above.text + piece.text)
}

/** A cell that is centred beside short ones starts above them. */
function isLevelWith(row: Stack[], { baseline, size }: Line): boolean {
  const reach = (MOST_CELL_LINES / 2) * size
  return row.some((stack) => baseline > bottom(stack) - size / 2 && baseline < top(stack) + reach)
}

/** One line for a row that wraps, and otherwise the lines as they were. */
function joined(row: Stack[]): Line[] {
  const linesIn = (stacks: Piece[][]): Line[] => [...new Set(stacks.flat().map(({ line }) => line))]
  const [first, ...rest] = row as [Stack, ...Stack[]]
  if (rest.length === 0) return linesIn(row)
  if (isClause(row)) return linesIn(row).map(inOneCell)
  const slack = first[0].line.size / 3
  const [highest, lowest] = [Math.max(...rest.map(top)), Math.min(...rest.map(bottom))]
  // A label or a paragraph right above the row is no part of its first cell.
  const start = first.findIndex(
    ({ line }) => line.baseline < highest + slack || Math.abs(line.baseline + bottom(first) - highest - lowest) < slack,
  )
  const stacks = [first.slice(start) as Stack, ...rest]
  if (start < 0 || !isWrappedRow(stacks, slack)) return linesIn(row)
  const parts = linesIn(stacks)
  const cells = stacks.map((stack) => ({
    text: stack.map(({ text }) => text).reduce(joinLines),
    left: Math.min(...stack.map(({ left }) => left)),
    right: Math.max(...stack.map(({ right }) => right)),
  }))
  const { size } = parts[0] as Line
  const isBold = parts.every((part) => part.isBold)
  return [...linesIn([first.slice(0, start)]), { cells, size, baseline: Math.max(...stacks.map(top)), isBold, parts }]
}

/** A numbered clause with a hanging indent is prose. */
function isClause([number, text, ...others]: Stack[]): boolean {
  return others.length === 0 && (text?.length ?? 0) > 1 && /^\d+(\.\d+)+\.?$/.test(number?.at(-1)?.text ?? '')
}

function inOneCell(line: Line): Line {
  const [number, text] = line.cells
  return number && text
    ? { ...line, cells: [{ ...text, text: `${number.text} ${text.text}`, left: number.left }] }
    : line
}

function isWrappedRow(stacks: Stack[], slack: number): boolean {
  if (stacks.some(({ length }) => length > MOST_CELL_LINES)) return false
  if (!stacks.some((stack) => stack.every(({ text }) => text.length < COLUMN_LENGTH))) return false
  const [first, last] = [stacks[0], stacks.at(-1)] as [Stack, Stack]
  const isAligned = (stack: Stack): boolean => {
    const [above, below] = [top(stack) - top(first), bottom(stack) - bottom(first)]
    return [above, below, above + below].some((offset) => Math.abs(offset) < slack)
  }
  if (!stacks.every(isAligned)) return false
  const goesUp = stacks.some((stack, at) => at > 0 && top(stack) > bottom(stacks[at - 1] as Stack) + slack)
  // Where only the last cell wraps, the row must be told from a list item with a hanging indent.
  const endsWrapped = last.length > 1 && last.every(({ left }) => Math.abs(left - last[0].left) < slack)
  return goesUp || (endsWrapped && (stacks.length > 2 || /\p{L}{3}/u.test(first[0].text)))
}
