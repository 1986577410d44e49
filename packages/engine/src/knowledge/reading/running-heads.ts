import type { Block } from './blocks.ts'

/** So many blocks at each end of a page may be its header or footer. */
const EDGE_BLOCKS = 2
const LONGEST = 120
const FEWEST_PAGES = 10

/**
 * Leaves out the repeats of a line that stands at the edge of a third of the pages, the same but for the page's number.
 * They would match many questions and answer none, and one that is set as a heading would end each page's section.
 */
export function withoutRunningHeads(blocks: Block[]): Block[] {
  const pages = blocks.at(-1)?.page ?? 0
  if (pages < FEWEST_PAGES) return blocks
  const places = new Map<string, number[]>()
  for (const [at, block] of blocks.entries()) {
    const { page = 0 } = block
    const isAtEdge = blocks[at - EDGE_BLOCKS]?.page !== page || blocks[at + EDGE_BLOCKS]?.page !== page
    if (!isAtEdge || block.type === 'table' || block.text.length > LONGEST) continue
    const { text } = block
    const numbered = [...text.matchAll(/\d+/g)].map(
      ({ 0: digits, index }) =>
        `${text.slice(0, index)}\n${Number(digits) - page}\n${text.slice(index + digits.length)}`,
    )
    for (const line of [text, ...numbered]) if (!places.get(line)?.push(at)) places.set(line, [at])
  }
  const running = [...places.values()].filter(({ length }) => length >= Math.max(FEWEST_PAGES, pages / 3))
  const repeats = new Set(running.flatMap((all) => all.slice(1)))
  return blocks.filter((_, at) => !repeats.has(at))
}
