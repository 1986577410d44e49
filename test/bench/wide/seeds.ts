import { hash, randomBytes, randomUUID } from 'node:crypto'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { makeFolder } from '../../support/folders.ts'
import { Connection } from '../rig/connection.ts'
import { USERS, userName } from '../rig/issuer.ts'
import { launchApi } from '../rig/millrace.ts'
import { ask } from '../rig/protocols.ts'
import { texts } from '../rig/texts.ts'

const SESSION_TABLES = ['sessions', 'questions', 'answers', 'log_parts']

/**
 * A data folder with `count` sessions, which are copies of one that the real API wrote.
 * A tenth of them are the first user's. Copy number n, and no other, asks about `topic-n-`.
 */
export async function seedSessions(rig, scope, count) {
  const folder = await scope.own(makeFolder())
  const { ids } = await askOnce(rig, scope, folder.path)
  const store = new Sqlite(join(folder.path, 'millrace.db'))
  store.pragma('synchronous = off')
  store.pragma('cache_size = -500000')
  const tables = SESSION_TABLES.map((name) => {
    const rows = store.prepare(`select * from ${name}`).raw().all()
    return { rows, insert: store.prepare(`insert into ${name} values (${rows[0].map(() => '?')})`) }
  })
  const varying = new RegExp([...Object.values(ids), userName(0), 'topic-0-'].join('|'), 'g')
  store.transaction(() => {
    for (let copy = 1; copy < count; copy++) {
      const changes = Object.fromEntries(
        Object.values(ids).map((id) => [id, randomBytes(id.length / 2).toString('hex')]),
      )
      changes[userName(0)] = userName(copy % 10 === 0 ? 0 : 1 + (copy % (USERS - 1)))
      changes['topic-0-'] = `topic-${copy}-`
      const vary = (value) => (typeof value === 'string' ? value.replace(varying, (found) => changes[found]) : value)
      for (const { rows, insert } of tables) for (const row of rows) insert.run(row.map(vary))
    }
    store.exec('update sessions set updated_at = updated_at - rowid * 1000')
  })()
  store.close()
  return folder.path
}

/** A data folder in which each of `count` users, in two of 50 groups, has asked on every day of January 2026. */
export async function seedUsage(rig, scope, count) {
  const folder = await scope.own(makeFolder())
  await askOnce(rig, scope, folder.path)
  const store = new Sqlite(join(folder.path, 'millrace.db'))
  store.pragma('cache_size = -500000')
  const insert = store.prepare(`
    insert into usage (account, day, assistant, model, group_names, groups_hash, tenant, input_tokens, output_tokens, cost)
    values (?, ?, 'general', ?, ?, ?, '', 9000, 1000, 0.0375)`)
  const users = Array.from({ length: count }, (_, index) => {
    const groups = JSON.stringify([`department-${index % 40}`, `office-${index % 10}`])
    return [JSON.stringify(['', randomUUID()]), groups, hash('sha256', groups, 'base64url')]
  })
  store.transaction(() => {
    for (let day = 1; day <= 31; day++) {
      const date = `2026-01-${String(day).padStart(2, '0')}`
      for (const [account, ...groups] of users) insert.run(account, date, `model-${day % 3}`, ...groups)
    }
  })()
  store.close()
  return folder.path
}

async function askOnce(rig, scope, dataFolder) {
  const api = await scope.own(launchApi(rig, { env: { MILLRACE_DATA_DIR: dataFolder } }))
  using connection = new Connection(api)
  const answer = rig.mock.plan({ tokens: 200 })
  await ask(connection, answer, { token: rig.issuer.tokens[0], fields: { message: `topic-0- ${answer.question}` } })
  await api.close('SIGTERM')
  return answer
}

export function prose(characters, text = 'english') {
  const cycle = texts[text].join('')
  return cycle
    .repeat(Math.ceil(characters / cycle.length))
    .slice(0, characters)
    .toWellFormed()
}

/** Markdown files of about 4 KB. As in real text, a few words are in all of them and most are rare. */
export async function seedDocuments(scope, count) {
  const word = (index) => `term${Math.floor(50_000 ** ((index * Math.SQRT2) % 1)).toString(36)}`
  const words = (from) => Array.from({ length: 80 }, (_, index) => word(from + index)).join(' ')
  const opening = prose(600)
  const files = Array.from({ length: count }, (_, number) => {
    const sections = [0, 1, 2].map((part) => `## Part ${part}\n\n${opening}\n\n${words(number * 240 + part * 80)}\n`)
    return [`shelf-${number % 100}/guide-${number}.md`, `# Guide ${number}\n\n${sections.join('\n')}`]
  })
  return (await scope.own(makeFolder(Object.fromEntries(files)))).path
}
