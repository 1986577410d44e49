import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { checks } from './checks.ts'
import { runCuts } from './cuts.ts'
import { startLlama } from './llama.ts'

/** How many cuts each model gets, by each way of joining. Larger models are slow on a CPU. */
const CUTS = {
  'SmolLM2-135M-Instruct': { continuation: 200, marker: 64 },
  'SmolLM2-360M-Instruct': { continuation: 80, marker: 12 },
  'SmolLM2-1.7B-Instruct': { continuation: 8 },
  'SmolLM3-3B': { continuation: 6, marker: 6 },
}
const RESULTS = join(import.meta.dirname, 'results')

const { values } = parseArgs({
  options: {
    model: { type: 'string', multiple: true, default: Object.keys(CUTS) },
    only: { type: 'string', default: '' },
    cuts: { type: 'string' },
    threads: { type: 'string', default: String(availableParallelism()) },
  },
})
const isChosen = (name) => new RegExp(values.only, 'i').test(name)
const waiting = new Set(checks.filter(({ name }) => isChosen(name)))
const rows = []

async function runChecks(llama) {
  for (const check of [...waiting].filter(({ suits }) => suits?.(llama) ?? true)) {
    waiting.delete(check)
    try {
      console.log(`ok: ${check.name}, on ${llama.model}: ${await check.run(llama)}`)
    } catch (error) {
      console.log(`FAILED: ${check.name}, on ${llama.model}: ${error.message}`)
      process.exitCode = 1
    }
  }
}

async function countCuts(llama, way, cuts) {
  const row = { model: llama.model, way, cuts, same: 0, reworded: 0, interrupted: 0, wrong: 0 }
  const file = join(RESULTS, `${llama.model}-${way}.jsonl`)
  writeFileSync(file, '')
  for await (const outcome of runCuts(llama, way, cuts)) {
    row[outcome.verdict]++
    appendFileSync(file, `${JSON.stringify(outcome)}\n`)
    if (outcome.verdict !== 'wrong') continue
    const { fault, written, text } = outcome
    console.log(`WRONG: ${fault}: ${JSON.stringify([written, text.slice(written.length)])}`)
    process.exitCode = 1
  }
  console.log(JSON.stringify(row))
  return row
}

mkdirSync(RESULTS, { recursive: true })
for (const model of values.model) {
  const llama = await startLlama(model, values.threads)
  try {
    await runChecks(llama)
    for (const [way, cuts] of Object.entries(CUTS[model])) {
      if (isChosen(way)) rows.push(await countCuts(llama, way, Number(values.cuts ?? cuts)))
    }
  } finally {
    await llama.close()
  }
}
for (const { name } of waiting) console.log(`not run: ${name}, which none of these models can do`)
if (rows.length > 0) {
  console.table(rows)
  console.log(`Every text is in ${RESULTS}`)
}
