import { setTimeout as sleep } from 'node:timers/promises'
import { startMcp } from '../support/mock-mcp.ts'
import { reservePort } from '../support/ports.ts'
import { startPostgres } from '../support/postgres.ts'
import { startApi, startRelay } from '../support/programs.ts'
import { startModel } from './model.ts'

const INSTANCES = [0, 1, 2]
const MOST_STARTS = 50

/** Three instances on one PostgreSQL behind the relay, and the faults that can befall them. */
export async function startFleet(seed) {
  const run = () => sleep(150, 'It is done.')
  const [postgres, model, mcp] = await Promise.all([
    startPostgres(),
    startModel(seed),
    startMcp({ look: { run, readOnly: true }, change: { run } }),
  ])
  const config = {
    admin: { scopes: ['admin'] },
    mcpServers: { chaos: { url: mcp.url } },
    budgets: [{ per: 'caller', period: 'month', tokens: 1_000_000_000 }],
    limits: { heartbeatSeconds: 0.5, runningAnswers: 1000, streams: 1000, questionsPerMinute: 10_000 },
    shutdown: { graceSeconds: 0.2 },
  }
  const env = {
    ...model.env,
    DATABASE_URL: postgres.url,
    MILLRACE_MODEL_STALL_SECONDS: '5',
    MILLRACE_LOG_LEVEL: 'warn',
  }
  const surprises = []
  const relayOutages = []
  const expected = new Set()

  /** As a supervisor does: an instance will not start while the database is away. */
  async function supervise(start, starts = 1) {
    try {
      const program = await start()
      program.exited.then(() => {
        if (!expected.delete(program)) surprises.push(`a process ended unasked: ${program.lines.at(-1)}`)
        const errors = program.lines.filter((line) => /"level":"(error|fatal)"/.test(line) && !/database/i.test(line))
        surprises.push(...errors.map((line) => `a process logged an error: ${line}`))
      })
      return program
    } catch (error) {
      if (starts === MOST_STARTS) throw error
      await sleep(200)
      return supervise(start, starts + 1)
    }
  }
  function end(program, signal) {
    expected.add(program)
    return program.close(signal)
  }
  const newApi = (PORT) => supervise(() => startApi({ env: { ...env, PORT }, config }))
  const newRelay = (PORT) => supervise(() => startRelay(apis.map((api) => api.url).join(), { env: { PORT } }))
  const apis = await Promise.all(INSTANCES.map(async () => newApi(await reservePort())))
  let relay = await newRelay(await reservePort())

  const replaceApi = (signal) => async (dice, index) => {
    const code = await end(apis[index], signal)
    if (code) surprises.push(`an instance exited with ${code} after ${signal}: ${apis[index].lines.at(-1)}`)
    await sleep(dice.between(0, 1000))
    apis[index] = await newApi(apis[index].port)
  }
  const faults = [
    { name: 'instance killed', targets: INSTANCES, strike: replaceApi('SIGKILL') },
    { name: 'instance restarted', targets: INSTANCES, strike: replaceApi('SIGTERM') },
    {
      name: 'instance frozen',
      targets: INSTANCES,
      async strike(dice, index) {
        apis[index].signal('SIGSTOP')
        // A little longer than a lease, so that it wakes while another instance writes its answers.
        await sleep(dice.between(3500, 5500))
        apis[index].signal('SIGCONT')
      },
    },
    {
      name: 'PostgreSQL restarted',
      targets: ['postgres'],
      async strike(dice) {
        await postgres.stop(dice.pick(['SIGINT', 'SIGQUIT']))
        await sleep(dice.between(0, 1500))
        await postgres.start()
      },
    },
    {
      name: 'relay restarted',
      targets: ['relay'],
      async strike() {
        const outage = { until: Infinity }
        relayOutages.push(outage)
        await end(relay, 'SIGKILL')
        relay = await newRelay(relay.port)
        outage.until = performance.now()
      },
    },
    { name: 'provider streams broken', targets: ['model'], strike: model.breakStreams },
  ]

  return {
    url: relay.url,
    apiUrl: apis[0].url,
    databaseUrl: postgres.url,
    toolCalls: mcp.calls,
    faults,
    relayOutages,
    surprises,
    async close() {
      await Promise.all([relay, ...apis].map((program) => end(program, 'SIGKILL')))
      await Promise.all([postgres.close(), model.close(), mcp.close()])
    },
  }
}
