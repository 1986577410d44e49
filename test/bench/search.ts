import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@millrace/protocol/client'
import Sqlite from 'better-sqlite3'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startProgram } from '../support/programs.ts'
import { Connection } from './rig/connection.ts'
import { formatNumber, formatVerdict, median, printTable } from './rig/figures.ts'
import { cpuNs, residentBytes, sum } from './rig/machine.ts'
import { launchApi } from './rig/millrace.ts'
import { ask } from './rig/protocols.ts'
import { saveResults } from './rig/rig.ts'
import { startBystander } from './wide/bystander.ts'

const DIMENSIONS = 384
const PASSAGES_A_FILE = 100
const WORDS_A_PASSAGE = 150
const WORDS_A_QUERY = 12
/** The limits are for this size, and grow in proportion. */
const USUAL_PASSAGES = 100_000
/** A larger collection is this many, and copies of them that are made in the store. */
const COPIED_PASSAGES = 20_000
const SEARCHES = 50
const MB = 1024 * 1024

/** As in real text, the nth commonest of 50,000 words is about 1/n as common as the first. None is a stop word. */
function words(seed, count) {
  const noise = createHash('shake256', { outputLength: count * 2 })
    .update(seed)
    .digest()
  const word = (at) => `w${Math.floor(50_000 ** (noise.readUInt16LE(at * 2) / 65_536))}x`
  return Array.from({ length: count }, (_, at) => word(at)).join(' ')
}

/** Gives each text a random vector, and counts the time that it takes. */
async function startEmbeddings() {
  const provider = { texts: 0, ms: 0 }
  const server = await serve(async (request, response) => {
    const startedAt = performance.now()
    const { input } = await json(request)
    const data = input.map((text, index) => {
      const noise = createHash('shake256', { outputLength: DIMENSIONS }).update(text).digest()
      return { index, embedding: Buffer.from(Float32Array.from(new Int8Array(noise)).buffer).toString('base64') }
    })
    response.end(JSON.stringify({ data }))
    provider.texts += input.length
    provider.ms += performance.now() - startedAt
  })
  return Object.assign(provider, server)
}

/** Fills a collection through the API beside another user's stream, restarts, and searches by keyword and meaning. */
export async function search(rig) {
  const { scope, options, issuer, mock } = rig
  const passages = options.count ?? 100_000
  const copies = passages > USUAL_PASSAGES ? Math.ceil(passages / COPIED_PASSAGES) : 1
  const scale = Math.max(1, passages / USUAL_PASSAGES)
  const uploaded = Math.round(passages / copies)
  const [embeddings, data, bystander] = await Promise.all(
    [startEmbeddings(), makeFolder(), startBystander()].map((part) => scope.own(part)),
  )
  const settings = {
    env: { MILLRACE_DATA_DIR: data.path },
    config: {
      ...bystander.config,
      providers: { ...bystander.config.providers, vectors: { url: `${embeddings.url}/v1` } },
      documents: [{ name: 'shelf', writeScopes: ['documents:write'] }],
      search: { embeddings: { provider: 'vectors', model: 'random' } },
    },
  }
  const token = await issuer.sign(0, { scope: 'documents:write' })

  const first = await scope.own(launchApi(rig, settings))
  await bystander.begin(first, issuer.tokens[1])
  const importMs = await timed(() => fill(new Client({ url: first.url, token }), uploaded))
  const importStallMs = await bystander.end()
  await first.close('SIGTERM')
  assert.equal(embeddings.texts, uploaded)

  let buildMs
  if (copies > 1) {
    copyDocuments(join(data.path, 'millrace.db'), copies)
    buildMs = await timed(async () => {
      const api = await scope.own(launchApi(rig, { ...settings, start: (given) => startProgram('chat-api', given) }))
      while (!(await fetch(`${api.url}/readyz`)).ok) await sleep(200)
      await api.close('SIGTERM')
    })
  }

  let api
  const restartMs = await timed(async () => {
    api = await scope.own(launchApi(rig, settings))
  })
  const restartCpuMs = cpuNs(api.pid) / 1e6
  assert.equal(embeddings.texts, uploaded, 'A restart embedded passages again')

  const times = []
  const cpuBefore = cpuNs(api.pid)
  for (let round = 0; round < SEARCHES; round++) {
    using connection = new Connection(api)
    const toolCall = { name: 'search_documents', input: { query: words(`query ${round}`, WORDS_A_QUERY) } }
    const answer = mock.plan({ tokens: 1, toolCall })
    const providerMs = embeddings.ms
    await ask(connection, answer, { token })
    assert.match(String(answer.lastRequest), /^(?!.*warning).*guide-/s, 'The search failed')
    // From the model's call of the tool until the model has the result, so the log's commits are counted in.
    times.push(answer.calledAt[1] - answer.calledAt[0] - (embeddings.ms - providerMs))
  }

  const sizeOf = (prefix) =>
    sum(readdirSync(data.path).map((name) => (name.startsWith(prefix) ? statSync(join(data.path, name)).size : 0)))
  const results = [
    [`import of ${formatNumber(uploaded)} through the API, s`, importMs / 1000],
    ["another user's worst stall meanwhile, ms", importStallMs, 50],
    ...(buildMs ? [['start that indexes the copies, s', buildMs / 1000]] : []),
    ['restart until ready, ms', restartMs, 2000 * scale],
    ['processor time of that, ms', restartCpuMs],
    ['search, median, ms', median(times), 50 * scale],
    ['search, slowest, ms', Math.max(...times)],
    ['processor time of an answer with a search, ms', (cpuNs(api.pid) - cpuBefore) / 1e6 / SEARCHES],
    ['resident memory, MB', residentBytes(api.pid) / MB],
    ['index on disk, MB', sizeOf('search-index') / MB],
    ['store, MB', sizeOf('millrace.db') / MB],
  ]
  printTable(
    [`${formatNumber(passages)} passages`, '', 'limit', ''],
    results.map(([name, value, limit]) => [
      name,
      formatNumber(value),
      formatNumber(limit),
      formatVerdict(limit && value < limit),
    ]),
  )
  saveResults('search', rig, results)
}

async function fill(client, passages) {
  for (let file = 0; file * PASSAGES_A_FILE < passages; file++) {
    const count = Math.min(PASSAGES_A_FILE, passages - file * PASSAGES_A_FILE)
    const texts = Array.from({ length: count }, (_, part) => words(`${file} ${part}`, WORDS_A_PASSAGE))
    await client.putDocument('shelf', `guide-${file}.txt`, texts.join('\n\n'))
  }
  while ((await client.listCollections()).collections[0].pending > 0) await sleep(500)
}

/** Gives each document `count - 1` copies, under other ids and paths, as if they had been added later. */
function copyDocuments(file, count) {
  const store = new Sqlite(file)
  store.exec('pragma journal_mode = off; pragma synchronous = off; pragma foreign_keys = off')
  const last = store.prepare('select revision from collections').pluck().get()
  for (const table of ['documents', 'document_pieces', 'passages', 'passage_vectors']) {
    const rows = store.prepare(`select max(rowid) from ${table}`).pluck().get()
    for (let copy = 1; copy < count; copy++) {
      const changed = {
        id: `'${copy}-' || id`,
        document_id: `'${copy}-' || document_id`,
        path: `'copy${copy}/' || path`,
        revision: `revision + ${copy * last}`,
      }
      const columns = store.pragma(`table_info(${table})`).map(({ name }) => changed[name] ?? name)
      store.exec(`insert into ${table} select ${columns} from ${table} where rowid <= ${rows}`)
    }
  }
  store.exec(
    `update collections set revision = revision * ${count}, bytes = bytes * ${count}, passages = passages * ${count}`,
  )
  store.close()
}

async function timed(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}
