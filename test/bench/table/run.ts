import { setTimeout as sleep } from 'node:timers/promises'
import { formatNumber } from '../rig/figures.ts'
import { warmUp } from '../rig/load.ts'
import { Scope, saveResults, select } from '../rig/rig.ts'
import { contenders } from './contenders.ts'
import { Missing } from './install.ts'
import { printResults, resultOf } from './report.ts'
import { contendersOf, partOf, rows } from './rows.ts'
import { unlessOverloaded } from './scenarios.ts'

const DEFAULT_SECONDS = 3
const WARM_UP_SECONDS = 4
const FLOOR_WARM_UP_MS = 500
/** For a server that has refused a load to accept questions again. */
const RECOVERY_MS = 2000

export async function table(rig) {
  const { only, contender } = rig.options
  const known = Object.keys(contenders).map((name) => ({ name }))
  const allowed = select(known, contender).map(({ name }) => name)
  const chosen = select(rows, only)
  const measured = new Map()
  for (const [scenario, sharing] of Map.groupBy(chosen, (row) => row.scenario)) {
    const names = [...new Set(sharing.flatMap(contendersOf))].filter((name) => allowed.includes(name))
    measured.set(scenario, await runScenario(rig, sharing[0], names))
  }
  const results = chosen.map((row) => resultOf(row, measured.get(row.scenario)))
  printResults(results)
  saveResults(only || contender || rig.options.profile ? 'table-part' : 'table', rig, results)
}

/**
 * Gives each contender's figures: those of its `cold` round and of its warm `rounds`, or the `excuse` for none.
 * They take turns, so that a slow minute hits all of them alike.
 */
async function runScenario(rig, row, names) {
  const samples = Object.fromEntries(names.map((name) => [name, { rounds: [] }]))
  const targets = {}
  await using lasting = new Scope()

  async function measure(name, roundName) {
    const { seconds = DEFAULT_SECONDS } = rig.options
    const figures = await row.scenario.measure(rig, targets[name], name === row.floor ? seconds / 2 : seconds)
    const progress = `${row.name}, ${roundName}, ${name}: ${formatNumber(partOf(row, figures)[row.figure])} ${row.unit}`
    console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${progress}`)
    return figures
  }

  async function start(scope, name) {
    const { protocol, start } = contenders[name]
    targets[name] = { protocol, ...(await start(rig, scope, `${row.name}.${name}`)) }
  }

  async function startWarm(name) {
    await start(lasting, name)
    // A floor has next to no code to compile.
    if (name === row.floor) return warmUp(rig, targets[name], FLOOR_WARM_UP_MS)
    const seconds = Math.min(WARM_UP_SECONDS, rig.options.seconds ?? WARM_UP_SECONDS)
    if (!row.scenario.hasNoColdRound) {
      samples[name].cold = await measure(name, 'cold round').catch(unlessOverloaded)
      samples[name].refusedCold = !samples[name].cold
      if (samples[name].refusedCold) await sleep(RECOVERY_MS)
    }
    if (row.scenario.warmUp) await row.scenario.warmUp(rig, targets[name], seconds)
    else await warmUp(rig, targets[name], seconds * 1000)
  }

  for (let round = 0; round < rig.options.rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      if (samples[name].excuse) continue
      try {
        await using passing = new Scope()
        if (row.scenario.needsNewProcess) await start(passing, name)
        else if (!targets[name]) await startWarm(name)
        targets[name].beginProfile?.()
        samples[name].rounds.push(await measure(name, `round ${round + 1}`))
      } catch (cause) {
        const excuse = excuseFor(cause)
        if (!excuse) throw new Error(`${name} failed in ${row.name}`, { cause })
        // The rounds that it got through would be its best ones alone.
        samples[name] = { rounds: [], excuse }
      }
    }
  }
  return samples
}

/** Any other failure, such as a wrong answer, ends the whole run. */
function excuseFor(error) {
  if (error instanceof Missing) return { state: 'missing', reason: error.message }
  if (error.status === 503) return { state: 'overloaded', reason: 'it refused questions with 503' }
}
