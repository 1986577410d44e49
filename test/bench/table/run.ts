import { formatNumber } from '../rig/figures.ts'
import { warmUp } from '../rig/load.ts'
import { Scope, saveResults, select } from '../rig/rig.ts'
import { contenders } from './contenders.ts'
import { printResults, resultOf } from './report.ts'
import { contendersOf, rows } from './rows.ts'

const DEFAULT_SECONDS = 3
const WARM_UP_SECONDS = 4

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

/** Gives each contender's figures, round by round. They take turns, so that a slow minute hits all of them alike. */
async function runScenario(rig, row, names) {
  const { rounds, seconds = DEFAULT_SECONDS } = rig.options
  const samples = Object.fromEntries(names.map((name) => [name, []]))
  const targets = {}
  await using lasting = new Scope()
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      try {
        await using passing = new Scope()
        if (row.scenario.needsNewProcess) targets[name] = await start(rig, passing, row, name)
        else targets[name] ??= await startWarm(rig, lasting, row, name)
        targets[name].beginProfile?.()
        const figures = await row.scenario.measure(rig, targets[name], seconds)
        samples[name].push(figures)
        console.error(`${row.name}, round ${round + 1}, ${name}: ${formatNumber(figures[row.figure])} ${row.unit}`)
      } catch (cause) {
        throw new Error(`${name} failed in ${row.name}`, { cause })
      }
    }
  }
  return samples
}

async function start(rig, scope, row, name) {
  const { protocol, start } = contenders[name]
  return { ...(await start(rig, scope, `${row.name}.${name}`)), protocol }
}

async function startWarm(rig, scope, row, name) {
  const target = await start(rig, scope, row, name)
  const seconds = Math.min(WARM_UP_SECONDS, rig.options.seconds ?? WARM_UP_SECONDS)
  await warmUp(rig, target, seconds * 1000)
  await (row.scenario.warmUpWith ?? row.scenario).measure(rig, target, seconds)
  return target
}
