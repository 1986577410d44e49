import { setTimeout as sleep } from 'node:timers/promises'
import { Connection, encodeRequest } from '../rig/connection.ts'
import { PACE_MS } from '../rig/load.ts'
import { launchBoth } from '../rig/millrace.ts'
import { protocols, readAnswer } from '../rig/protocols.ts'
import { atMost, PROGRAMS, readVitals, report, withSlack } from './vitals.ts'

const AT_ONCE = 32
/** Longer than any idle connection is kept. */
const SETTLE_MS = 100_000
const COUNTS = ['sockets', 'timers', 'streams', 'answers']

const write = ({ socket }, text) => new Promise((resolve) => socket.write(text, resolve))

/** Each resolves at its moment for leaving. */
const moments = [
  function duringTheRequest(connection, request) {
    return write(connection, encodeRequest(request).slice(0, -20))
  },
  function afterTheRequest(connection, request) {
    connection.send(request, () => {}).catch(() => {})
    return sleep(1)
  },
  function atTheFirstEvent(connection, request) {
    return new Promise((resolve, reject) => connection.send(request, resolve).catch(reject))
  },
  function amidTheText(connection, request, answer) {
    return new Promise((resolve, reject) => {
      answer.onToken = resolve
      readAnswer(connection, request, answer).catch(reject)
    })
  },
]

/** Connects, asks and leaves, at every moment in turn. Some answers are to stop then, and the others run to their end. */
async function runCycles({ mock, issuer }, target, count) {
  let started = 0
  async function repeat() {
    while (started < count) {
      const cycle = started++
      const answer = mock.plan({ tokens: 10, paceMs: PACE_MS })
      const body = JSON.stringify({ message: answer.question, stopOnDisconnect: cycle % 3 > 0 })
      using connection = new Connection(target)
      // Users take turns by the round, or each would always leave at the same moment.
      const moment = moments[(cycle + Math.floor(cycle / issuer.tokens.length)) % moments.length]
      await moment(connection, { path: protocols.millrace.path, token: issuer.nextToken(), body }, answer)
      if (cycle % 5 === 0) connection.socket.resetAndDestroy()
      if (cycle % 10_000 === 9999) console.error(`${cycle + 1} cycles of ${count}`)
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, repeat))
}

async function settle(programs, idle) {
  console.error('Waiting for idle connections to close')
  for (const deadline = performance.now() + SETTLE_MS; ; await sleep(1000)) {
    const vitals = await readVitals(programs)
    const isIdle = PROGRAMS.every((name) => COUNTS.every((count) => vitals[name][count] <= idle[name][count]))
    if (isIdle || performance.now() > deadline) return vitals
  }
}

/** Counts must return to those of a new program, and memory to what it was after a warm-up of a tenth as many cycles. */
export async function churn(rig) {
  const { count = 100_000 } = rig.options
  // The API holds a timer this long for each reply that the relay may come back for. The default would outlast the wait.
  const api = { config: { limits: { resumeSeconds: 20 } } }
  const programs = await launchBoth(rig, rig.scope, { label: 'churn', watched: true, api })
  const idle = await readVitals(programs)
  await runCycles(rig, programs, count / 10)
  const warm = await settle(programs, idle)
  programs.beginProfile()
  await runCycles(rig, programs, count)
  const after = await settle(programs, idle)

  const checks = PROGRAMS.flatMap((name) => [
    ...COUNTS.map((count) => atMost(`${name}, ${count}`, idle[name][count], after[name][count])),
    atMost(`${name}, heap and buffers, MB`, withSlack(warm[name].heapMB), after[name].heapMB),
    { title: `${name}, resident MB when warm`, found: warm[name].residentMB },
    { title: `${name}, resident MB at the end`, found: after[name].residentMB },
  ])
  report('churn', rig, checks, { idle, warm, after })
}
