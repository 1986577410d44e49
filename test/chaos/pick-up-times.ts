import { availableParallelism, loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { createDatabase, startPostgres } from '../support/postgres.ts'
import { startStack } from '../support/stack.ts'

const RUNS = 3
const TOKEN_GAP_MS = 100

const cases = [
  { name: 'kill -9 and restart, SQLite', signal: 'SIGKILL', shared: false },
  { name: 'kill -9, PostgreSQL', signal: 'SIGKILL', shared: true },
  { name: 'SIGTERM with no grace, PostgreSQL', signal: 'SIGTERM', shared: true },
]

async function until(condition) {
  while (!condition()) await sleep(5)
}

async function answerForEver(reply) {
  for (let token = 0; !reply.response.destroyed; token++) await sleep(TOKEN_GAP_MS, reply.text(` ${token}`))
}

/** Starts a stack with endless answers running on its first instance, and their askers reading. */
async function startBusy(postgres, answers, shutdown) {
  const env = postgres ? { DATABASE_URL: await createDatabase(postgres.url) } : {}
  const stack = await startStack({ env, config: { shutdown }, script: answerForEver, relay: false })
  if (postgres) await stack.addApi()
  for (let asked = 0; asked < answers; asked++) await (await stack.user()).open('Count.')
  await until(() => stack.provider.requests.length === answers)
  // At a random point between two renewals of the lease.
  await sleep(1000 + Math.random() * 500)
  return stack
}

/** From the signal until the model has been asked to go on with the last of the answers. */
async function timePickUp(postgres, signal, answers) {
  const stack = await startBusy(postgres, answers, { graceSeconds: 0 })
  const signalledAt = performance.now()
  const ended = postgres ? stack.api.signal(signal) : stack.restartApi(signal)
  await until(() => stack.provider.requests.length >= 2 * answers)
  const elapsed = performance.now() - signalledAt
  await ended
  await stack.close()
  return elapsed
}

/** The worst case: with default settings, answers that never end and askers that never leave. */
async function timeExit(postgres, answers) {
  const stack = await startBusy(postgres, answers, {})
  const signalledAt = performance.now()
  const code = await stack.api.close('SIGTERM')
  const elapsed = performance.now() - signalledAt
  await stack.close()
  return `${seconds(elapsed)} s, exit code ${code}`
}

function seconds(milliseconds) {
  return (milliseconds / 1000).toFixed(2)
}

const postgres = await startPostgres({ settings: {} })
try {
  for (const { name, signal, shared } of cases) {
    for (const answers of [1, 300]) {
      const times = []
      while (times.length < RUNS) times.push(await timePickUp(shared ? postgres : undefined, signal, answers))
      const load = `load ${loadavg()[0].toFixed(1)} on ${availableParallelism()} cores`
      console.log(`${name}, ${answers} running: ${times.map(seconds).join(', ')} s (${load})`)
    }
  }
  console.log(`exit after SIGTERM, SQLite, 300 running: ${await timeExit(undefined, 300)}`)
  console.log(`exit after SIGTERM, PostgreSQL, 300 running: ${await timeExit(postgres, 300)}`)
} finally {
  await postgres.close()
}
