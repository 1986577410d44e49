import type { JsonPieces } from '../sessions/export.ts'
import { yieldIfBusy } from '../yield.ts'
import type { Page } from './pages.ts'
import type { UsageReport } from './usage-report.ts'

// Reports and pages as text, in pieces.

const AMOUNTS = ['inputTokens', 'outputTokens', 'cost'] as const
/** A spreadsheet that is set to another separator starts a cell after any of these, even inside quotes. */
const FORMULA_START = /(?<=^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g

export async function* usageJson(report: UsageReport): JsonPieces {
  let opening = `{"from":"${report.from}","to":"${report.to}","rows":[`
  let separator = ''
  for await (const rows of report.rows()) {
    yield opening + separator + JSON.stringify(rows).slice(1, -1)
    opening = ''
    separator = ','
    await yieldIfBusy()
  }
  yield `${opening}],"total":${JSON.stringify(report.total)}}`
}

export async function* usageCsv(report: UsageReport): AsyncGenerator<string> {
  const columns = [...report.by, ...AMOUNTS]
  yield `${columns.join()}\r\n`
  for await (const rows of report.rows()) {
    yield rows.map((row) => `${columns.map((column) => csvCell(row[column] ?? '')).join()}\r\n`).join('')
    await yieldIfBusy()
  }
}

/** An apostrophe keeps a spreadsheet from running text as a formula. */
function csvCell(value: string | number): string {
  if (typeof value === 'number') return String(value)
  const text = value.replace(FORMULA_START, "'")
  return /[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

export async function* pageJson({ items, nextCursor }: Page<object>): JsonPieces {
  let before = '{"items":['
  for await (const item of items) {
    yield before + JSON.stringify(item)
    before = ','
  }
  yield `${before === ',' ? '' : before}]${nextCursor ? `,"nextCursor":${JSON.stringify(nextCursor)}` : ''}}`
}
