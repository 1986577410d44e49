import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@millrace/protocol/client'
import { startProgram } from '../../support/programs.ts'
import { userName } from '../rig/issuer.ts'
import { launchApi } from '../rig/millrace.ts'
import { seedDocuments, seedSessions, seedUsage } from './seeds.ts'

const ADMIN = { admin: { scopes: ['admin'] } }
const adminOf = ({ url, adminToken }) => new Client({ url, token: adminToken }).admin

const seeded = new Map()

/** Seeds that no case changes are made once for the whole run. */
async function shared(name, seed) {
  if (!seeded.has(name)) seeded.set(name, await seed())
  return seeded.get(name)
}

const storeOf = (rig, count) => shared(`${count} sessions`, () => seedSessions(rig, rig.scope, count))
const documentsOf = (rig, count) => shared(`${count} documents`, () => seedDocuments(rig.scope, count))

export const withSessions = async ({ rig }, count) => ({ env: { MILLRACE_DATA_DIR: await storeOf(rig, count) } })

const withSessionsAndDocuments = async ({ rig }, count) => ({
  env: { MILLRACE_DATA_DIR: await storeOf(rig, count), MILLRACE_KNOWLEDGE_DIR: await documentsOf(rig, count / 10) },
})

/** From launch until ready. A first import or an upgrade may take longer than other cases wait for an API. */
export async function timeStart(rig, env) {
  const launchedAt = performance.now()
  const api = await launchApi(rig, { env, start: (options) => startProgram('chat-api', options) })
  try {
    while (!(await fetch(`${api.url}/readyz`)).ok) await sleep(20)
    return performance.now() - launchedAt
  } finally {
    await api.close('SIGTERM')
  }
}

const MONTH = { from: '2026-01-01', to: '2026-01-31' }

/** `check(admin, count)` asks for a report of a month in which each of `count` users has asked every day. */
const usageReport = (name, title, check) => ({
  name,
  title,
  unit: 'users',
  usual: 1000,
  limitMs: 1000,
  settings: async ({ rig }, count) => ({
    env: { MILLRACE_DATA_DIR: await shared(`usage of ${count}`, () => seedUsage(rig, rig.scope, count)) },
    config: ADMIN,
  }),
  prepare: (lab, count) => () => check(adminOf(lab), count),
})

const reportBy = (by, rowsFor) => async (admin, count) => {
  const { rows, total } = await admin.usage({ ...MONTH, by })
  assert.deepEqual([rows.length, total.outputTokens], [rowsFor(count), count * 31_000])
}

export const storeCases = [
  {
    name: 'list-sessions',
    title: 'Listing sessions',
    unit: 'sessions',
    usual: 10_000,
    limitMs: 20,
    settings: withSessionsAndDocuments,
    prepare: (lab) => async () => assert.equal((await lab.user.get('/v1/sessions')).sessions.length, 50),
  },
  {
    name: 'document-search',
    title: 'A document search',
    unit: 'sessions, and a tenth as many documents',
    usual: 10_000,
    limitMs: 20,
    settings: withSessionsAndDocuments,
    // From the model's call of the tool until the model has the result, so the log's commits are counted in.
    prepare: (lab) => async () => {
      const toolCall = { name: 'search_documents', input: { query: 'water channel gate bearings term2 term1z' } }
      const { calledAt, lastRequest } = await lab.ask({ tokens: 20, toolCall })
      assert.ok(lastRequest.includes('guide-'), 'The search found nothing')
      return calledAt[1] - calledAt[0]
    },
  },
  {
    name: 'session-search',
    title: "Searching all of the caller's sessions",
    unit: 'sessions',
    usual: 10_000,
    settings: withSessions,
    prepare: (lab, count) => async () => {
      const found = await Array.fromAsync(
        new Client(lab).sessions({ q: `topic-${Math.floor((count - 1) / 10) * 10}-` }),
      )
      assert.equal(found.length, 1)
    },
  },
  {
    name: 'export',
    title: 'Export',
    unit: 'sessions',
    usual: 10_000,
    settings: withSessions,
    prepare: (lab, count) => async () => assert.ok((await lab.user.get('/v1/me/export')).sessions.length >= count / 10),
  },
  {
    name: 'admin-export',
    title: 'by an administrator',
    unit: 'sessions',
    usual: 10_000,
    settings: async (context, count) => ({ ...(await withSessions(context, count)), config: ADMIN }),
    prepare: (lab, count) => async () => {
      const { sessions } = await new Response(await adminOf(lab).export(userName(0))).json()
      assert.ok(sessions.length >= count / 10)
    },
  },
  {
    name: 'erasure',
    title: 'Erasure',
    unit: 'sessions',
    usual: 10_000,
    runsOnce: true,
    settings: async ({ rig, scope }, count) => ({ env: { MILLRACE_DATA_DIR: await seedSessions(rig, scope, count) } }),
    prepare: (lab) => async () => {
      assert.equal((await lab.user.send('DELETE', '/v1/me')).status, 204)
      assert.deepEqual((await lab.user.get('/v1/sessions')).sessions, [])
    },
  },
  usageReport(
    'report-by-user',
    "A month's usage report, by user",
    reportBy(['user'], (count) => count),
  ),
  usageReport(
    'report-by-group-day',
    'by group and day',
    reportBy(['group', 'day'], () => 50 * 31),
  ),
  usageReport('report-csv', 'by user and model, as CSV', async (admin, count) => {
    const csv = await (await admin.usageCsv({ ...MONTH, by: ['user', 'model'] })).text()
    assert.equal(csv.trimEnd().split('\n').length, 1 + count * 3)
  }),
  {
    name: 'indexing',
    title: 'The first start with a folder to import',
    unit: 'documents',
    usual: 1000,
    runsOnce: true,
    // No question is taken until then, so it has no bystander. `pnpm bench search` has one beside an import.
    isAlone: true,
    async prepare(rig, count) {
      const env = { MILLRACE_KNOWLEDGE_DIR: await documentsOf(rig, count) }
      return () => timeStart(rig, env)
    },
  },
  {
    name: 'start-up',
    title: 'Start-up',
    unit: 'sessions',
    usual: 10_000,
    isAlone: true,
    async prepare(rig, count) {
      const { env } = await withSessions({ rig }, count)
      return () => timeStart(rig, env)
    },
  },
]
