import { acrossSlowLink, CROWD, ONE_WAY_MS, PAUSE_SECONDS } from './far-api.ts'
import { realTurn, USERS_AT_ONCE } from './real-turn.ts'
import {
  burst,
  capacity,
  firstToken,
  paced,
  questions,
  quiet,
  shortRequests,
  streamsThenQuestions,
} from './scenarios.ts'
import { addsUnder, noTarget, sooner, timesLess, timesMore, within } from './targets.ts'

const ORDINARY = { tokens: 200, spread: 150 }

const ordinaryAt200 = paced(200, ORDINARY)
const at200 = paced(200)
const postgresCapacity = capacity(50)
const gatewayLoad = streamsThenQuestions(20, ORDINARY)

const api = { ours: 'api', floor: 'api-floor' }
const relay = { ours: 'relay', floor: 'relay-floor' }
const cpu = { figure: 'cpuUs', unit: 'µs' }
const delay = { figure: 'delayMs', unit: 'ms' }
const rate = { figure: 'perSecond', unit: 'a second' }

const apiRows = [
  ...[50, 1].map((count) => ({
    name: `question-${count}`,
    title: `API, CPU for a one-token answer, ${count} at a time`,
    scenario: questions(count),
    ...cpu,
    targets: { hono: timesLess(2) },
  })),
  {
    name: 'ordinary-cpu-50',
    title: 'API, CPU a token, 50 streams of 200 tokens',
    scenario: paced(50, ORDINARY),
    ...cpu,
    targets: { 'ai-sdk': timesLess(5) },
  },
  {
    name: 'ordinary-cpu-200',
    title: 'API, CPU a token, 200 streams of 200 tokens',
    scenario: ordinaryAt200,
    ...cpu,
    targets: { hono: timesLess(2, 2.5) },
  },
  {
    name: 'ordinary-delay-200',
    title: 'API, median token delay, 200 streams of 200 tokens',
    scenario: ordinaryAt200,
    ...delay,
    targets: { hono: noTarget },
  },
  {
    name: 'ordinary-delay-500',
    title: 'API, median token delay, 500 streams of 200 tokens',
    scenario: paced(500, ORDINARY),
    ...delay,
    targets: { hono: timesLess(5) },
  },
  {
    name: 'cpu-50',
    title: 'API, CPU a token, 50 streams of 500 tokens',
    scenario: paced(50),
    ...cpu,
    targets: { 'ai-sdk': timesLess(4), 'ai-sdk-resumable': timesLess(4) },
  },
  {
    name: 'cpu-200',
    title: 'API, CPU a token, 200 streams of 500 tokens',
    scenario: at200,
    ...cpu,
    targets: { hono: timesLess(2) },
  },
  {
    name: 'delay-500',
    title: 'API, median token delay, 500 streams of 500 tokens',
    scenario: paced(500),
    ...delay,
    targets: { hono: timesLess(5) },
  },
  {
    name: 'capacity',
    title: 'API, streams with median delay under 10 ms',
    scenario: capacity(10),
    figure: 'streams',
    unit: 'streams',
    targets: { hono: timesMore(2.5) },
  },
  {
    name: 'burst',
    title: 'API, tokens a second in a burst of 500-token answers',
    scenario: burst,
    ...rate,
    targets: { 'ai-sdk': timesMore(20), hono: timesMore(3) },
  },
  {
    name: 'memory',
    title: 'API, memory for each of 3,000 quiet streams',
    scenario: quiet(3000),
    figure: 'kilobytes',
    unit: 'KB',
    targets: { hono: timesLess(2) },
  },
].map((row) => ({ ...row, ...api }))

const turnRows = [
  ['turn', 'together', `${USERS_AT_ONCE} at once with 200 tokens`],
  ['short-turn', 'alone', 'alone with one token'],
].flatMap(([name, part, load]) => {
  const shared = { scenario: realTurn, part, unit: 'ms', ours: 'api-assistant' }
  return [
    {
      ...shared,
      name: `${name}-cpu`,
      title: `A real turn, CPU, ${load}`,
      figure: 'cpuMs',
      targets: { 'ai-sdk-assistant': timesLess(3) },
    },
    {
      ...shared,
      name: `${name}-first-token`,
      title: `A real turn, first token, ${load}`,
      figure: 'firstTokenMs',
      targets: { 'ai-sdk-assistant': sooner },
    },
  ]
})

const completionsRows = [
  { name: 'completions-cpu', title: 'Chat Completions, CPU a token, 20 streams of 200 tokens', part: 'streams' },
  {
    name: 'completions-question',
    title: 'Chat Completions, CPU for a one-token answer, 20 at a time',
    part: 'questions',
  },
].map((row) => ({
  ...row,
  scenario: gatewayLoad,
  ...cpu,
  ours: 'api-completions',
  targets: { portkey: timesLess(2), litellm: timesLess(2) },
}))

const postgresRows = [
  {
    name: 'postgres-200',
    title: 'API on PostgreSQL, CPU a token at 200 streams',
    scenario: at200,
    ...cpu,
    targets: { api: within(1.3) },
  },
  {
    name: 'postgres-tokens',
    title: 'PostgreSQL, tokens a second with median delay under 50 ms',
    scenario: postgresCapacity,
    ...rate,
  },
  {
    name: 'postgres-cpu',
    title: 'PostgreSQL, its own CPU a token at that load',
    scenario: postgresCapacity,
    figure: 'databaseCpuUs',
    unit: 'µs',
  },
].map((row) => ({ ...row, ours: 'api-postgres' }))

const relayRows = [
  {
    name: 'relay-cpu',
    title: 'Relay, CPU an event at 500 streams',
    scenario: paced(500),
    ...cpu,
    targets: { 'http-proxy': timesLess(1.5), nginx: within(1.5) },
  },
  {
    name: 'relay-requests',
    title: 'Relay, short authenticated requests a second',
    scenario: shortRequests,
    ...rate,
    targets: { 'http-proxy': timesMore(3) },
  },
].map((row) => ({ ...row, ...relay }))

const firstTokenRows = [
  { name: 'first-token', title: 'First token, with a new bearer token', figure: 'firstTokenMs' },
  { name: 'first-token-known', title: 'First token, with a known bearer token', figure: 'knownCallerMs' },
].map((row) => ({
  ...row,
  scenario: firstToken,
  unit: 'ms',
  ours: 'relay-and-api',
  targets: { provider: addsUnder(5) },
}))

const linkRows = [
  ['link-cold', 'coldMs', 'no connection open'],
  ['link-warm', 'warmMs', 'a connection just used'],
  ['link-pause', 'afterPauseMs', `after ${PAUSE_SECONDS} s of quiet`],
  ['link-crowd', 'crowdMs', `${CROWD} questions at once`],
  ['link-crowd-again', 'secondCrowdMs', `${CROWD} more straight after`],
].map(([name, figure, state]) => ({
  name,
  title: `First token, ${2 * ONE_WAY_MS} ms round trip to the API, ${state}`,
  scenario: acrossSlowLink,
  figure,
  unit: 'ms',
  ours: 'far-relay',
  targets: { 'far-http-proxy': noTarget },
}))

/**
 * Each row takes one `figure` from a scenario, or from a `part` of it, for `ours`, for the peers that have `targets`,
 * and for a `floor`. Rows that share a scenario share its measurements.
 */
export const rows = [apiRows, turnRows, completionsRows, postgresRows, relayRows, firstTokenRows, linkRows].flat()

export const contendersOf = ({ ours, targets = {}, floor }) => [ours, ...Object.keys(targets), floor ?? []].flat()

export const partOf = ({ part }, figures) => (part ? figures?.[part] : figures)
