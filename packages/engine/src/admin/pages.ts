import type { AuditQuery } from '@millrace/protocol'
import { parsePageCursor } from '../sessions/listing.ts'
import type { PageRange, PageRow } from '../store/pages.ts'
import { inSmallBatches } from '../yield.ts'
import { DAY_MS } from './settings.ts'

/** Its items are read as they are needed, since each may be megabytes long. */
export interface Page<Item> {
  items: AsyncIterable<Item>
  nextCursor: string | undefined
}

/** `outline` finds a page's rows, and `read` gives the items of a few of them. */
export async function readPage<Row extends PageRow, Item>(
  { from, to, limit, cursor }: Pick<AuditQuery, 'from' | 'to' | 'limit' | 'cursor'>,
  outline: (range: PageRange) => Promise<Row[]>,
  read: (rows: Row[]) => Promise<Item[]>,
): Promise<Page<Item>> {
  const end = { time: to ? Date.parse(to) + DAY_MS : Number.MAX_SAFE_INTEGER, id: '' }
  const before = cursor ? parsePageCursor(cursor) : end
  const rows = await outline({ from: from ? Date.parse(from) : 0, before, limit: limit + 1 })
  const last = rows.length > limit ? rows[limit - 1] : undefined
  async function* items(): AsyncGenerator<Item> {
    for await (const batch of inSmallBatches(rows.slice(0, limit))) yield* await read(batch)
  }
  return { items: items(), nextCursor: last && `${last.time}.${last.id}` }
}
