import { readFileSync } from 'node:fs'
import { readStoreSettings } from '@millrace/engine'
import { type Move, moveUsers as moveInStore } from '@millrace/engine/src/store/move-users.ts'
import { counted, readSettings } from '@millrace/service'
import { parse } from 'csv-parse/sync'
import { oneLine } from '../terminal/printable.ts'

interface Options {
  tenant: string
  csv?: string
}

export async function moveUsers(ids: string[], { tenant, csv }: Options): Promise<void> {
  if (ids.length !== (csv ? 0 : 2)) throw new Error('Give the old id and the new one, or --csv with a file.')
  const [from = '', to = ''] = ids
  const moves = (csv ? readMoves(csv, tenant) : [{ tenant, from, to }]).filter((move) => move.from !== move.to)
  requireOnePlaceEach(moves)

  const counts = await moveInStore(readStoreSettings(readSettings(process.env)), moves)
  for (const [index, move] of moves.entries()) {
    console.log(oneLine(`${move.from} -> ${move.to}: ${counted(counts[index] ?? 0, 'session')}`))
  }
  if (!counts.some(Boolean))
    throw new Error('No session was found. Check the old ids, letter case included, and --tenant.')
}

function readMoves(path: string, tenant: string): Move[] {
  const text = readFileSync(path, 'utf8')
  if (/[\0\ufffd]/.test(text)) throw new Error(`${path} is not UTF-8 text; save it as CSV UTF-8.`)
  const rows: string[][] = parse(text, {
    bom: true,
    delimiter: [',', ';', '\t'],
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    trim: true,
  })
  const namesIn = (row: string[] = []): string[] => row.map((name) => name.toLowerCase())
  // A spreadsheet may have a title above its header.
  const headerAt = rows.findIndex((row) => namesIn(row).includes('from') && namesIn(row).includes('to'))
  if (headerAt === -1) throw new Error(`${path} needs a header with the columns "from" and "to".`)
  const header = namesIn(rows[headerAt])

  return rows.flatMap((row, index) => {
    if (index <= headerAt || !row.some(Boolean)) return []
    const [from, to, ownTenant] = ['from', 'to', 'tenant'].map((name) => row[header.indexOf(name)])
    if (!from || !to) throw new Error(`${path}: row ${index + 1} lacks "from" or "to".`)
    if (row.slice(header.length).some(Boolean)) {
      throw new Error(`${path}: row ${index + 1} has more cells than the header; put an id with , or ; in quotes.`)
    }
    return { tenant: ownTenant || tenant, from, to }
  })
}

/** Otherwise the order of the rows would decide who gets a history. */
function requireOnePlaceEach(moves: Move[]): void {
  const places = new Map<string, string>()
  for (const { tenant, from, to } of moves) {
    if (!from || !to) throw new Error('An id must not be empty.')
    if ((places.get(`${tenant}\n${from}`) ?? to) !== to) throw new Error(`${from} is listed with two new ids.`)
    places.set(`${tenant}\n${from}`, to)
  }
  const chained = moves.find(({ tenant, to }) => places.has(`${tenant}\n${to}`))
  if (chained) throw new Error(`${chained.to} is listed both as an old id and as a new one.`)
}
