import { describe, expect, inject, onTestFinished, test } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'
import { reader, searchOrEcho } from '../documents/support.ts'
import { seedOldSqlite } from '../formats/old-store.ts'
import { docx, para } from '../reading/samples.ts'
import { makeFolder } from '../support/folders.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { startApi } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { querySqlite } from '../support/stores.ts'
import { run } from './command.ts'

async function setUp(options = {}) {
  const [stack, url] = await Promise.all([
    startStack({ ...options, relay: false }),
    createDatabase(inject('postgresUrl')),
  ])
  onTestFinished(stack.close)
  const copy = (folder = stack.dataDir) =>
    run(['copy-store'], { env: { MILLRACE_DATA_DIR: folder, DATABASE_URL: url } })
  return { stack, url, copy, user: await stack.user() }
}

const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) })
/** PostgreSQL's driver gives big integers as text. */
const asText = (rows) => rows.map((row) => JSON.stringify(Object.values(row).map(cellAsText))).sort()
const cellAsText = (cell) => (Buffer.isBuffer(cell) ? cell.toString('hex') : cell?.toString())

describe.skipIf(!inject('postgresUrl'))('copy-store', () => {
  test('copies every row, and an answer that was running goes on from PostgreSQL', async () => {
    const { stack, url, copy, user } = await setUp()
    const data = btoa('An attached text')
    await user.ask({ message: 'Grüße 🎉', attachments: [{ name: 'a.txt', mediaType: 'text/plain', data }] })
    stack.provider.script = (reply) => reply.text('One')
    const reading = await (await user.open('Count')).until('One')
    expect(await copy()).toMatchObject(refusal('Stop the API before you copy its store'))
    await stack.api.close()
    querySqlite(
      stack.dataDir,
      `with recursive n(i) as (select 1 union all select i + 1 from n where i < 2500)
       insert into usage select 'account ' || i, '2027-01-01', '', '', '[]', '', 5000000000, i, 0.125, '' from n`,
    )

    expect(await copy()).toMatchObject({ code: 0, stderr: '' })
    const tables = querySqlite(
      stack.dataDir,
      "select name from sqlite_schema where type = 'table' and name != 'journal'",
    )
    for (const { name } of tables) {
      const everything = `select * from ${name}`
      expect(asText(await query(url, everything)), name).toEqual(asText(querySqlite(stack.dataDir, everything)))
    }

    stack.provider.script = (reply, { messages }) => reply.text(askedStart(messages.at(-1).content), ' two').finish()
    const api = await startApi({ env: { ...stack.provider.env, DATABASE_URL: url } })
    onTestFinished(() => api.close())
    const rest = await (await (await user.at(api.url)).follow(reading.ids.answerId, reading.lastEventId)).closed
    expect([rest.text, rest.ending]).toEqual([' two', { reason: 'stop' }])
    expect(await copy()).toMatchObject(refusal('an API is using this database'))
  })

  test('carries uploaded documents, which are found with no index beside the store', async () => {
    const config = { documents: [{ name: 'handbook', writeScopes: ['docs:write'] }] }
    const { stack, url, copy } = await setUp({ config, script: searchOrEcho })
    const user = await stack.user({ scope: 'docs:write' })
    const before = await reader(stack.url, user)
    await before.client.putDocument('handbook', 'Parents.docx', docx(para('Parental leave is 26 weeks.')))
    await before.settle()
    await stack.api.close('SIGTERM')
    expect(await copy()).toMatchObject({ code: 0, stderr: '' })

    const api = await startApi({ env: { ...stack.provider.env, DATABASE_URL: url }, config })
    onTestFinished(() => api.close())
    const after = await reader(api.url, user)
    const cited = async () => (await after.search('parental leave')).paths
    await expect.poll(cited, { interval: 500 }).toEqual(['handbook/Parents.docx'])
  })

  test('upgrades a store of an older release only once the database answers, and says so', async () => {
    const folder = makeFolder()
    onTestFinished(folder.close)
    seedOldSqlite(folder.path, 3)
    const copyTo = (url) => run(['copy-store'], { env: { MILLRACE_DATA_DIR: folder.path, DATABASE_URL: url } })
    const url = await createDatabase(inject('postgresUrl'))
    expect((await copyTo(Object.assign(new URL(url), { pathname: '/misspelt' }).href)).code).toBe(1)
    expect(querySqlite(folder.path, 'select * from schema_version')).toEqual([{ version: 1 }])

    expect(await copyTo(url)).toMatchObject({ code: 0, stdout: expect.stringContaining('from format 1 to 2') })
    expect(await query(url, "select id from sessions where title = 'Copy'")).toHaveLength(3)
  })

  test('leaves nothing behind when it fails, and fills only an empty database', async () => {
    const { stack, url, copy, user } = await setUp()
    await user.ask('Hello')
    await stack.api.close()
    const empty = makeFolder()
    onTestFinished(empty.close)
    expect(await copy(empty.path)).toMatchObject(refusal('holds no store'))

    querySqlite(
      stack.dataDir,
      "insert into usage values ('damaged', '2027-01-01', '', '', '[]', '', 'not a number', 0, 0, '')",
    )
    expect(await copy()).toMatchObject(refusal('at the table usage. Nothing was copied.'))
    expect(await query(url, 'select * from sessions')).toEqual([])

    querySqlite(stack.dataDir, "delete from usage where account = 'damaged'")
    expect((await copy()).code).toBe(0)
    await query(url, 'update instances set expires_at = 0')
    expect(await copy()).toMatchObject(refusal('not empty'))
  })
})
