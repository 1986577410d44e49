import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { cpus, release, totalmem } from 'node:os'

const NS_A_TICK = 1e7

/** A process may end between being listed and being read. */
function attempt(read, fallback) {
  try {
    return read()
  } catch {
    return fallback
  }
}

const readProc = (path) => attempt(() => readFileSync(`/proc/${path}`, 'latin1'), '')
const listProc = (path) => attempt(() => readdirSync(`/proc/${path}`), [])
const statFields = (pid) => readProc(`${pid}/stat`).split(') ').at(-1).split(' ').map(Number)
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)

/** The first and the last that this process may use, which are seldom two threads of one core. */
const allowed = readProc('self/status')
  .match(/Cpus_allowed_list:(.*)/)[1]
  .match(/\d+/g)
const [loadCore, contenderCore] = [allowed[0], allowed.at(-1)]

export const onContenderCore = ['taskset', '-c', contenderCore]

/** Whatever this process starts stays on the load's core too, unless it is started `onContenderCore`. */
export function moveToLoadCore() {
  if (loadCore === contenderCore) throw new Error('The benchmark needs two cores')
  execFileSync('taskset', ['-a', '-p', '-c', loadCore, String(process.pid)])
}

/** User and system time of every thread, from the scheduler's count of nanoseconds. */
export function cpuNs(pid) {
  return sum(listProc(`${pid}/task`).map((task) => Number(readProc(`${pid}/task/${task}/schedstat`).split(' ')[0])))
}

/** The same, with the process's children, those that have ended included. */
export function familyCpuNs(pid) {
  const children = listProc('').filter((name) => /^\d+$/.test(name) && statFields(name)[1] === pid)
  return sum([pid, ...children].map(cpuNs)) + sum(statFields(pid).slice(13, 15)) * NS_A_TICK
}

export function loadCoreIdleNs() {
  const ticks = readProc('stat').match(`cpu${loadCore} (.*)`)[1].split(' ').map(Number)
  return sum(ticks.slice(3, 5)) * NS_A_TICK
}

export function residentBytes(pid) {
  return Number(readProc(`${pid}/smaps_rollup`).match(/Rss:\s+(\d+)/)[1]) * 1024
}

export function openSockets(pid) {
  const targets = listProc(`${pid}/fd`).map((fd) => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`), ''))
  return targets.filter((target) => target.startsWith('socket:')).length
}

export function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`
  return `${cpus()[0].model}, ${cpus().length} cores, ${memory}, Linux ${release()}, Node ${process.versions.node}`
}
