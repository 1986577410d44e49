import { parseArgs } from 'node:util'
import { churn } from './endurance/churn.ts'
import { hold } from './endurance/hold.ts'
import { soak } from './endurance/soak.ts'
import { Scope, startRig } from './rig/rig.ts'
import { search } from './search.ts'
import { drawChart } from './table/chart.ts'
import { table } from './table/run.ts'
import { wide } from './wide/run.ts'

const usage = `pnpm bench [table | wide | search | hold | churn | soak] [options]

  table   Millrace beside its peers (the default)
  wide    everything else, at the usual size and at ten times that
  search  importing 100,000 passages, a restart, and searches by keyword and meaning
  hold    8,000 open streams through one relay
  churn   100,000 connections that are aborted
  soak    20 minutes of steady load

  --only NAME        only this row or case; may be repeated
  --contender NAME   only this contender; may be repeated
  --rounds N         rounds to take the median of (3)
  --seconds N        length of most measurements (3), or of the soak
  --count N          the usual size of a wide case, passages, streams to hold or soak with, or cycles to churn
  --node-flag=FLAG   for every Node contender alike; may be repeated
  --profile          write a .cpuprofile of Millrace after its warm-up
  --chart            draw docs/performance.svg from the last whole table, and measure nothing`

const commands = { table, wide, search, hold, churn, soak }
const several = { type: 'string', multiple: true }

function readCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: several,
      contender: several,
      'node-flag': several,
      rounds: { type: 'string' },
      seconds: { type: 'string' },
      count: { type: 'string' },
      profile: { type: 'boolean' },
      chart: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  })
  const positive = (name) => {
    if (values[name] === undefined) return undefined
    if (Number(values[name]) > 0) return Number(values[name])
    throw new Error(`--${name} must be a number above 0`)
  }
  const { 'node-flag': nodeFlags = [], ...rest } = values
  const numbers = { rounds: positive('rounds') ?? 3, seconds: positive('seconds'), count: positive('count') }
  return { command: positionals[0] ?? 'table', options: { ...rest, ...numbers, nodeFlags } }
}

const { command, options } = readCommandLine()
if (options.help || !Object.hasOwn(commands, command)) {
  console.log(usage)
  process.exitCode = options.help ? 0 : 1
} else if (options.chart) {
  drawChart()
} else {
  await using scope = new Scope()
  await commands[command](await startRig(scope, options))
}
