import { setTimeout as sleep } from 'node:timers/promises'
import { formatNumber, formatVerdict, median, printTable } from '../rig/figures.ts'
import { Scope, saveResults, select } from '../rig/rig.ts'
import { answerCases } from './answer-cases.ts'
import { startLab } from './lab.ts'
import { questionCases } from './question-cases.ts'
import { readingCases } from './reading-cases.ts'
import { storeCases } from './store-cases.ts'

const STALL_LIMIT_MS = 50
/** Ten times the size may take ten times as long, and noise somewhat more. A quadratic cost takes a hundred. */
const GROWTH_LIMIT = 20

/**
 * A case's `settings({rig, scope}, size)` are those of its lab, and `prepare(lab, size)` gives the action to time.
 * An action that returns a number has timed itself. One that `runsOnce` cannot be repeated, so it gets no warm-up.
 * A case that `isAlone` has no lab and no bystander, and is given the rig. `limitMs` holds at the larger size.
 */
const cases = [...answerCases, ...questionCases, ...readingCases, ...storeCases]

export async function wide(rig) {
  const results = []
  for (const wideCase of select(cases, rig.options.only)) {
    const { name, unit, limitMs } = wideCase
    const usual = rig.options.count ?? wideCase.usual
    try {
      const small = await measure(rig, wideCase, usual)
      const large = await measure(rig, wideCase, usual * 10)
      // Below a millisecond, a ratio is noise.
      const growth = large.ms / Math.max(1, small.ms)
      const stallMs = Math.max(small.stallMs, large.stallMs)
      const misses = [
        large.ms >= limitMs && `over ${limitMs} ms`,
        growth > GROWTH_LIMIT && 'growth',
        stallMs > STALL_LIMIT_MS && 'stall',
      ]
      results.push({ name, unit, limitMs, small, large, growth, misses: misses.filter(Boolean) })
    } catch (error) {
      console.error(`${name} failed:`, error)
      results.push({ name, unit, misses: ['FAILED'] })
      process.exitCode = 1
    }
  }
  printTable(['case', 'sizes', 'usual, ms', '10 times, ms', 'growth', 'worst stall, ms', ''], results.map(cellsOf))
  saveResults('wide', rig, results)
}

function cellsOf({ name, unit, limitMs, small, large, growth, misses }) {
  const verdict = `${formatVerdict(misses.length === 0)} ${misses.join(', ')}`
  if (!large) return [name, '', '', '', '', '', verdict]
  const both = (figure) =>
    [small, large]
      .map((run) => formatNumber(run[figure]))
      .filter(Boolean)
      .join(' / ')
  const largeMs = formatNumber(large.ms) + (limitMs ? ` (limit ${limitMs})` : '')
  return [
    name,
    `${both('size')} ${unit}`,
    formatNumber(small.ms),
    largeMs,
    formatNumber(growth),
    both('stallMs'),
    verdict,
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
  await lab?.bystander.begin(lab, rig.issuer.tokens[1])
  const times = []
  for (let run = 0; run < (runsOnce ? 1 : rig.options.rounds + 1); run++) {
    const startedAt = performance.now()
    times.push((await action()) ?? performance.now() - startedAt)
    // What a request leaves to be done after its reply can stall others too.
    await sleep(100)
  }
  const result = { size, ms: median(runsOnce ? times : times.slice(1)), times, stallMs: await lab?.bystander.end() }
  console.error(`${name} at ${formatNumber(size)}: ${formatNumber(result.ms)} ms`)
  return result
}
