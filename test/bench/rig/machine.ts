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

/**
 * User and system time of every thread, from the scheduler's count of nanoseconds. That count is lost when a thread
 * ends, and then the process's coarser count of ticks is the greater.
 */
export function cpuNs(pid) {
  const ofThread = (task) => Number(readProc(`${pid}/task/${task}/schedstat`).split(' ')[0])
  return Math.max(sum(listProc(`${pid}/task`).map(ofThread)), sum(statFields(pid).slice(11, 13)) * NS_A_TICK)
}

/** The same, with all the process's descendants, those that have ended included. */
export function familyCpuNs(pid) {
  const processes = listProc('').filter((name) => /^\d+$/.test(name))
  const childrenOf = Map.groupBy(processes.map(Number), (one) => statFields(one)[1])
  const ofFamily = (one) =>
    cpuNs(one) + sum(statFields(one).slice(13, 15)) * NS_A_TICK + sum((childrenOf.get(one) ?? []).map(ofFamily))
  return ofFamily(pid)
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
