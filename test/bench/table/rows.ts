import { burst, capacity, firstToken, paced, questions, quiet, shortRequests } from './scenarios.ts'

const timesLess = (times) => ({
  text: `${times} times less`,
  compare: (ours, theirs) => theirs / ours,
  isMet: (ratio) => ratio >= times,
})
const timesMore = (times) => ({ ...timesLess(times), text: `${times} times more`, compare: (a, b) => a / b })
const within = (times) => ({
  text: `within ${times} times`,
  compare: (a, b) => a / b,
  isMet: (ratio) => ratio <= times,
})
const addsUnder = (ms) => ({ text: `under ${ms} ms added`, compare: (a, b) => a - b, isMet: (added) => added < ms })

const at200 = paced(200)
const postgresCapacity = capacity(50)

/**
 * Each row takes one `figure` from a scenario, for `ours`, for the peers that have `targets`, and for a `floor`.
 * Rows that share a scenario share its measurements.
 */
export const rows = [
  ...[50, 1].map((count) => ({
    name: `question-${count}`,
    title: `API, CPU for a one-token answer, ${count} at a time`,
    scenario: questions(count),
    figure: 'cpuUs',
    unit: 'µs',
    ours: 'api',
    targets: { hono: timesLess(2) },
    floor: 'api-floor',
  })),
  {
    name: 'cpu-50',
    title: 'API, CPU a token at 50 streams',
    scenario: paced(50),
    figure: 'cpuUs',
    unit: 'µs',
    ours: 'api',
    targets: { 'ai-sdk': timesLess(4), 'ai-sdk-resumable': timesLess(4) },
    floor: 'api-floor',
  },
  {
    name: 'cpu-200',
    title: 'API, CPU a token at 200 streams',
    scenario: at200,
    figure: 'cpuUs',
    unit: 'µs',
    ours: 'api',
    targets: { hono: timesLess(2) },
    floor: 'api-floor',
  },
  {
    name: 'capacity',
    title: 'API, streams with median delay under 10 ms',
    scenario: capacity(10),
    figure: 'streams',
    unit: 'streams',
    ours: 'api',
    targets: { hono: timesMore(2.5) },
    floor: 'api-floor',
  },
  {
    name: 'delay-500',
    title: 'API, median token delay at 500 streams',
    scenario: paced(500),
    figure: 'delayMs',
    unit: 'ms',
    ours: 'api',
    targets: { hono: timesLess(5) },
    floor: 'api-floor',
  },
  {
    name: 'burst',
    title: 'API, burst tokens a second',
    scenario: burst,
    figure: 'perSecond',
    unit: 'a second',
    ours: 'api',
    targets: { 'ai-sdk': timesMore(10), hono: timesMore(3) },
    floor: 'api-floor',
  },
  {
    name: 'memory',
    title: 'API, memory for each of 3,000 quiet streams',
    scenario: quiet(3000),
    figure: 'kilobytes',
    unit: 'KB',
    ours: 'api',
    targets: { hono: timesLess(2) },
    floor: 'api-floor',
  },
  {
    name: 'postgres-200',
    title: 'API on PostgreSQL, CPU a token at 200 streams',
    scenario: at200,
    figure: 'cpuUs',
    unit: 'µs',
    ours: 'api-postgres',
    targets: { api: within(1.3) },
  },
  {
    name: 'postgres-tokens',
    title: 'PostgreSQL, tokens with median delay under 50 ms',
    scenario: postgresCapacity,
    figure: 'perSecond',
    unit: 'a second',
    ours: 'api-postgres',
  },
  {
    name: 'postgres-cpu',
    title: 'PostgreSQL, its own CPU a token at that load',
    scenario: postgresCapacity,
    figure: 'databaseCpuUs',
    unit: 'µs',
    ours: 'api-postgres',
  },
  {
    name: 'relay-cpu',
    title: 'Relay, CPU an event at 500 streams',
    scenario: paced(500),
    figure: 'cpuUs',
    unit: 'µs',
    ours: 'relay',
    targets: { 'http-proxy': timesLess(1.5), nginx: within(1.5) },
    floor: 'relay-floor',
  },
  {
    name: 'relay-requests',
    title: 'Relay, short authenticated requests a second',
    scenario: shortRequests,
    figure: 'perSecond',
    unit: 'a second',
    ours: 'relay',
    targets: { 'http-proxy': timesMore(3) },
    floor: 'relay-floor',
  },
  {
    name: 'first-token',
    title: 'First token, with a new bearer token',
    scenario: firstToken,
    figure: 'firstTokenMs',
    unit: 'ms',
    ours: 'relay-and-api',
    targets: { provider: addsUnder(5) },
  },
  {
    name: 'first-token-known',
    title: 'First token, with a known bearer token',
    scenario: firstToken,
    figure: 'knownCallerMs',
    unit: 'ms',
    ours: 'relay-and-api',
    targets: { provider: addsUnder(5) },
  },
]

export const contendersOf = ({ ours, targets = {}, floor }) => [ours, ...Object.keys(targets), floor ?? []].flat()
