import { pipeline } from 'node:stream/promises'
import {
  type AuditRow,
  auditQuerySchema,
  feedbackQuerySchema,
  type RatedAnswer,
  type UserState,
  usageQuerySchema,
} from '@millrace/protocol'
import { counted, describeIssue } from '@millrace/service'
import { z } from 'zod'
import { oneLine, printable } from '../terminal/printable.ts'
import { type AccessOptions, type Admin, withAdmin } from './access.ts'

interface ReportOptions extends AccessOptions {
  json?: boolean
}

const PAGE = 500
const wholeList = { limit: z.coerce.number().int().positive().optional() }

export function usage(options: ReportOptions & { by?: string[]; csv?: boolean }): Promise<void> {
  const query = readQuery(usageQuerySchema, { ...options, by: options.by?.join() })
  return withAdmin(options, async (admin) => {
    if (options.csv) return print([await (await admin.usageCsv(query)).text()])
    const report = await admin.usage(query)
    if (options.json) return print([`${JSON.stringify(report)}\n`])
    if (report.total.inputTokens === 0) console.error('Nothing was used. Check the days, and the tenant.')
    const by = query.by ?? []
    const rows = by.length > 0 ? report.rows : []
    const table = [
      [...by, 'input tokens', 'output tokens', 'cost'],
      ...[...rows, report.total].map((row, index) => [
        ...by.map((name, place) => (rows[index] ? oneLine(rows[index][name] || '(none)') : place === 0 ? 'Total' : '')),
        ...[row.inputTokens, row.outputTokens, row.cost.toFixed(4)].map(String),
      ]),
    ]
    await print([`${report.from} to ${report.to}\n`, ...alignColumns(table, by.length)])
  })
}

export function feedback(options: ReportOptions): Promise<void> {
  const { limit, ...query } = readQuery(feedbackQuerySchema.extend(wholeList), options)
  const show = ({ ratedAt, rating, user, model, comment, question, answer }: RatedAnswer): string => {
    const texts = Object.entries({ Comment: comment, Question: question, Answer: answer }).flatMap(([label, text]) =>
      text ? `  ${label}: ${printable(text).replaceAll('\n', '\n    ')}\n` : [],
    )
    return `${oneLine(`${ratedAt} ${rating} ${user} ${model}`)}\n${texts.join('')}`
  }
  return withAdmin(options, (admin) =>
    print(eachItem((page) => admin.feedback({ ...query, ...page }), limit, options.json ? undefined : show)),
  )
}

export function audit(options: ReportOptions): Promise<void> {
  const { limit, ...query } = readQuery(auditQuerySchema.extend(wholeList), options)
  const show = ({ time, actor, action, user, details }: AuditRow): string =>
    `${oneLine(`${time} ${actor ?? '(store)'} ${action} ${user === actor ? '' : (user ?? '')} ${JSON.stringify(details)}`)}\n`
  return withAdmin(options, (admin) =>
    print(eachItem((page) => admin.audit({ ...query, ...page }), limit, options.json ? undefined : show)),
  )
}

export function status(options: AccessOptions): Promise<void> {
  return withAdmin(options, async (admin) => {
    const { models, toolServers, collections } = await admin.status()
    for (const [kind, parts] of Object.entries({
      model: models,
      'tool server': toolServers,
      collection: collections,
    })) {
      for (const { name, ok, detail } of parts) {
        console.log(`${ok ? 'ok  ' : 'FAIL'}  ${oneLine(`${kind} ${name}: ${detail}`)}`)
        if (!ok) process.exitCode = 1
      }
    }
  })
}

export function exportUser(user: string, options: AccessOptions): Promise<void> {
  return withAdmin(options, async (admin) => {
    await print(await admin.export(user))
    warnIfUnknown(await admin.user(user))
  })
}

const acts = {
  user: (admin, user) => admin.user(user),
  erase: (admin, user) => admin.erase(user),
  block: (admin, user) => admin.setBlocked(user, true),
  unblock: (admin, user) => admin.setBlocked(user, false),
  hold: (admin, user) => admin.setHeld(user, true),
  release: (admin, user) => admin.setHeld(user, false),
} satisfies Record<string, (admin: Admin, user: string) => Promise<UserState>>

/** Does one thing to a user, and says how they stand after it. */
export function actOnUser(act: keyof typeof acts, user: string, options: AccessOptions): Promise<void> {
  return withAdmin(options, async (admin) => {
    const state = await acts[act](admin, user)
    const { blocked, held, sessions, hiddenSessions, audit } = state
    const standing = [blocked ? 'blocked' : 'not blocked', held ? 'held' : 'not held', counted(sessions, 'session')]
    console.log(oneLine(`${user}: ${standing.join(', ')}.`))
    if (hiddenSessions > 0)
      console.log(`The hold keeps ${counted(hiddenSessions, 'erased session')} until its release.`)
    const until = audit.keptUntil ? `until ${audit.keptUntil.slice(0, 10)} at the latest` : 'while the hold lasts'
    console.log(
      `The audit keeps ${counted(audit.rows, 'row')} about them ${until}, with their tool calls' arguments. Usage totals stay.`,
    )
    for (const server of state.notRevoked ?? [])
      console.error(`Their tokens for ${oneLine(server)} are erased, but its vendor did not confirm their revocation.`)
    warnIfUnknown(state)
  })
}

function warnIfUnknown({ known }: UserState): void {
  if (!known) console.error('This user has never asked a question. Check the id, letter case included, and the tenant.')
}

function readQuery<Schema extends z.ZodType>(schema: Schema, options: object): z.output<Schema> {
  const query = schema.safeParse(options)
  if (!query.success) throw new Error(`--${describeIssue(query.error)}`)
  return query.data
}

/** The items of every page as text, by default as lines of JSON. */
async function* eachItem<Item>(
  read: (page: {
    limit: number
    cursor: string | undefined
  }) => Promise<{ items: Item[]; nextCursor?: string | undefined }>,
  most = Infinity,
  show = (item: Item): string => `${JSON.stringify(item)}\n`,
): AsyncGenerator<string> {
  let left = most
  let cursor: string | undefined
  do {
    const { items, nextCursor } = await read({ limit: Math.min(left, PAGE), cursor })
    yield* items.map(show)
    left -= items.length
    cursor = nextCursor
  } while (cursor && left > 0)
}

/** The first `textColumns` are set flush left, and the others flush right. */
function alignColumns(table: string[][], textColumns: number): string[] {
  const widths = (table[0] ?? []).map((_, column) =>
    table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  )
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0)
  return table.map((row) => `${row.map(pad).join('  ')}\n`)
}

/** A reader that leaves early, as `head` does, is no failure. */
async function print(pieces: Iterable<string> | AsyncIterable<string | Uint8Array>): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false }).catch((error) => {
    if (error.code !== 'EPIPE') throw error
  })
}
