import { setTimeout as sleep } from 'node:timers/promises'
import { formatNumber, formatVerdict, printTable } from '../rig/figures.ts'
import { openSockets, residentBytes } from '../rig/machine.ts'
import { saveResults } from '../rig/rig.ts'

export const PROGRAMS = ['relay', 'api']

/** What a `watched` program holds, after it has collected its garbage. Node lists only timers that keep it alive. */
async function vitalsOf(program) {
  program.signal('SIGURG')
  await sleep(300)
  const metrics = await (await fetch(program.metricsUrl)).text()
  const read = (name) => Number(metrics.match(`\\n${name} (.*)`)?.[1] ?? 0)
  // Its log would otherwise pile up in this process.
  program.lines.length = 0
  return {
    heapMB: (read('nodejs_heap_size_used_bytes') + read('nodejs_external_memory_bytes')) / 1e6,
    residentMB: residentBytes(program.pid) / 1e6,
    sockets: openSockets(program.pid),
    timers: read('nodejs_active_resources\\{type="Timeout"\\}'),
    streams: read('millrace_open_streams'),
    answers: read('millrace_running_answers'),
  }
}

export async function readVitals({ relay, api }) {
  return { relay: await vitalsOf(relay), api: await vitalsOf(api) }
}

/** Each check is `{title, expected, found, isMet}`; one with no verdict only informs. A miss fails the run. */
export function report(name, rig, checks, details) {
  const cells = checks.map(({ title, expected, found, isMet }) => [
    title,
    expected,
    formatNumber(found),
    formatVerdict(isMet),
  ])
  printTable([name, 'expected', 'found', ''], cells)
  saveResults(name, rig, { checks, ...details })
  if (checks.some(({ isMet }) => isMet === false)) process.exitCode = 1
}

export function atMost(title, limit, found) {
  return { title, expected: `at most ${formatNumber(limit)}`, found, isMet: found <= limit }
}

/** Compiled code and caches still settle a little after a warm-up. */
export const withSlack = (megabytes) => megabytes * 1.05 + 2
