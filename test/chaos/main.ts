import { parseArgs } from 'node:util'
import { runChaos } from './chaos.ts'

const MOST_SHOWN = 20

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    answers: { type: 'string', default: '10100' },
    faults: { type: 'string', default: '202' },
  },
})
const options = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Number(value)]))
const { violations, ...summary } = await runChaos({
  ...options,
  onRound: (faults, questions) => faults % 10 === 0 && console.log(`${faults} faults, ${questions} questions`),
})

console.log({ seed: options.seed, ...summary, violations: violations.length })
// The first few can all be of one kind, and hide a worse one.
const kinds = Map.groupBy(violations, (violation) => violation.replace(/\d+/g, 'N').slice(0, 100))
for (const [kind, { length }] of [...kinds].slice(0, MOST_SHOWN)) console.log(`${length} of this kind: ${kind}`)
for (const violation of violations.slice(0, MOST_SHOWN)) console.log(violation)
process.exitCode = violations.length > 0 ? 1 : 0
