import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { readSettings } from '@millrace/service'
import { Documents } from '../../packages/engine/src/knowledge/documents.ts'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { readToolSettings } from '../../packages/engine/src/tools/settings.ts'

const usage = `node test/documents/measure.ts DATA WORK [options]

Asks search_documents questions whose answers are known. DATA holds reports.json with reports/, and cranfield.json.gz
and xquad-LANGUAGE.json.gz, as docs/documents.md describes. WORK keeps the stores, so a second run reads and embeds nothing.

  --only SET          reports, cranfield, xquad-en, or xquad-de:en for German questions over English text; may be repeated
  --url URL           a provider, such as http://127.0.0.1:8080/v1
  --embeddings MODEL
  --reranker MODEL`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: {
      type: 'string',
      multiple: true,
      default: ['reports', 'cranfield', 'xquad-en', 'xquad-de', 'xquad-zh', 'xquad-de:en'],
    },
    url: { type: 'string' },
    embeddings: { type: 'string' },
    reranker: { type: 'string' },
  },
})
const [data, work] = positionals.map((path) => resolve(path))
const caller = { tenant: '', user: 'measure', scopes: [], expiresAt: Infinity }
const logger = { info() {}, warn: console.error, error: console.error }

const unpack = (name) => JSON.parse(gunzipSync(readFileSync(join(data, `${name}.json.gz`))))

/** A folder of documents, and the questions on it. */
function load(set) {
  if (set === 'reports') {
    return { corpus: set, folder: join(data, set), questions: JSON.parse(readFileSync(join(data, 'reports.json'))) }
  }
  const [asked, language] = set.split(':')
  const corpus = language ? asked.replace(/\w+$/, language) : asked
  const folder = join(work, corpus, 'files')
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true })
    for (const [name, text] of Object.entries(unpack(corpus).documents)) writeFileSync(join(folder, name), text)
  }
  return { corpus, folder, questions: unpack(asked).questions }
}

function judge(set, { relevant, pages }, results) {
  const own = results.filter(({ path }) => relevant.includes(path))
  if (set === 'reports') return { report: own.length > 0, page: own.some(({ page }) => pages.includes(page)) }
  const ranking = [...new Set(results.map(({ path }) => path))].map((path) => relevant.includes(path))
  if (set !== 'cranfield') return { first: ranking[0] === true }
  const gain = (hits) => hits.slice(0, 5).reduce((sum, isHit, rank) => sum + Number(isHit) / Math.log2(rank + 2), 0)
  return { 'nDCG@5': gain(ranking) / gain(relevant.map(() => true)) }
}

function settingsFor(folder, dataDir) {
  const service = (model) => model && { provider: 'models', model, timeoutSeconds: 300 }
  const config = {
    documents: [folder],
    providers: options.url && { models: { url: options.url } },
    search: { embeddings: service(options.embeddings), reranker: service(options.reranker) },
    tools: { timeoutSeconds: 300 },
  }
  mkdirSync(dataDir, { recursive: true })
  writeFileSync(join(dataDir, 'config.json'), JSON.stringify(config))
  return readToolSettings(readSettings({ MILLRACE_CONFIG: join(dataDir, 'config.json') }))
}

async function measure(set) {
  const { corpus, folder, questions } = load(set)
  const dataDir = join(work, corpus, 'store')
  const settings = settingsFor(folder, dataDir)
  const database = await openDatabase({ MILLRACE_DATA_DIR: dataDir })
  const documents = new Documents(settings, { database, dataDir, logger })
  await documents.ready
  while ((await documents.collections(caller)).collections[0].pending > 0) await sleep(1000)
  const [tool] = documents.toolsFor(caller)
  const totals = {}
  for (const question of questions) {
    const { text } = await tool.call(
      { query: question.question },
      { signal: new AbortController().signal, cite: () => 0 },
    )
    const { results, warning } = JSON.parse(text)
    if (warning) throw new Error(warning)
    for (const [name, score] of Object.entries(judge(set, question, results)))
      totals[name] = (totals[name] ?? 0) + score
  }
  await documents.close()
  await database.close()
  const means = Object.entries(totals).map(([name, total]) => `${name} ${(total / questions.length).toFixed(3)}`)
  console.log(`${set.padEnd(12)} ${String(questions.length).padStart(4)} questions  ${means.join('  ')}`)
}

if (!work) console.log(usage)
else for (const set of options.only) await measure(set)
