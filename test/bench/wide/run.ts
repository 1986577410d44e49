import { setTimeout as sleep } from 'node:timers/promises'
import { formatNumber, median, printTable } from '../rig/figures.ts'
import { Scope, saveResults, select } from '../rig/rig.ts'
import { answerCases } from './answer-cases.ts'
import { startLab } from './lab.ts'
import { operationCases } from './operation-cases.ts'
import { questionCases } from './question-cases.ts'
import { readingCases } from './reading-cases.ts'
import { storeCases } from './store-cases.ts'
import { threadCases } from './thread-cases.ts'
import { toolCases } from './tool-cases.ts'

const STALL_LIMIT_MS = 50
/** Ten times the size may take ten times as long, and noise somewhat more. A quadratic cost takes a hundred. */
const GROWTH_LIMIT = 20

/**
 * A case's `settings({rig, scope}, size)` are those of its lab, and `prepare(lab, size)` gives the action to time.
 * An action that returns a number has timed itself. One that `runsOnce` cannot be repeated, so it gets no warm-up.
 * A case that `isAlone` has no lab and no bystander, and is given the rig. `limitMs` holds at both sizes.
 * An action may leave a `lab.note`, which is printed after the case's `title`.
 */
const cases = [
  ...answerCases,
  ...questionCases,
  ...threadCases,
  ...toolCases,
  ...readingCases,
  ...storeCases,
  ...operationCases,
]

export async function wide(rig) {
  const results = []
  for (const wideCase of select(cases, rig.options.only)) {
    const { name, title, unit, limitMs } = wideCase
    const usual = rig.options.count ?? wideCase.usual
    try {
      const small = await measure(rig, wideCase, usual)
      const large = await measure(rig, wideCase, usual * 10)
      // Below a millisecond, a ratio is noise.
      const growth = large.ms / Math.max(1, small.ms)
      results.push({ name, title, unit, limitMs, small, large, growth })
    } catch (error) {
      console.error(`${name} failed:`, error)
      results.push({ name, title })
      process.exitCode = 1
    }
  }
  printTable(['Case', 'Name', 'Sizes', 'Time, ms', 'Growth', 'Worst stall, ms'], results.map(cellsOf))
  saveResults('wide', rig, results)
}

/** A figure that misses its aim is bold. */
function cellsOf({ name, title, unit, limitMs, small, large, growth }) {
  if (!large) return [title, `\`${name}\``, '**failed**']
  const show = (figure, most) => (figure > most ? `**${formatNumber(figure)}**` : formatNumber(figure))
  const both = (figure, most) =>
    small[figure] === undefined ? '' : [small, large].map((run) => show(run[figure], most)).join(' / ')
  return [
    large.note ? `${title}: ${large.note}` : title,
    `\`${name}\``,
    `${both('size')} ${unit}`,
    both('ms', limitMs),
    show(growth, GROWTH_LIMIT),
    both('stallMs', STALL_LIMIT_MS),
  ]
}

/** On programs of its own. The first run only warms up, but a stall in it counts: a user would feel it. */
async function measure(rig, { name, settings, prepare, runsOnce, isAlone }, size) {
  await using scope = new Scope()
  const lab = isAlone
    ? undefined
    : await startLab(rig, scope, `${name}-${size}`, await settings?.({ rig, scope }, size))
  const action = await prepare(lab ?? rig, size)
  lab?.beginProfile()
  await lab?.bystander.begin({ ...lab, url: lab.api.directUrl ?? lab.url }, rig.issuer.tokens[1])
  const times = []
  for (let run = 0; run < (runsOnce ? 1 : rig.options.rounds + 1); run++) {
    const startedAt = performance.now()
    times.push((await action()) ?? performance.now() - startedAt)
    await sleep(20)
  }
  // What a request leaves to be done after its reply can stall others too.
  if (lab) await sleep(100)
  const result = {
    size,
    ms: median(runsOnce ? times : times.slice(1)),
    times,
    note: lab?.note,
    stallMs: await lab?.bystander.end(),
  }
  console.error(`${name} at ${formatNumber(size)}: ${formatNumber(result.ms)} ms`)
  return result
}
