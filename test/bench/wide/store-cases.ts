import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@millrace/protocol/client'
import { startProgram } from '../../support/programs.ts'
import { launchApi } from '../rig/millrace.ts'
import { seedDocuments, seedSessions, seedUsage } from './seeds.ts'

const seeded = new Map()

/** Seeds that no case changes are made once for the whole run. */
async function shared(name, seed) {
  if (!seeded.has(name)) seeded.set(name, await seed())
  return seeded.get(name)
}

const storeOf = (rig, count) => shared(`${count} sessions`, () => seedSessions(rig, rig.scope, count))
const documentsOf = (rig, count) => shared(`${count} documents`, () => seedDocuments(rig.scope, count))

const withSessions = async ({ rig }, count) => ({ env: { MILLRACE_DATA_DIR: await storeOf(rig, count) } })

const withSessionsAndDocuments = async ({ rig }, count) => ({
  env: { MILLRACE_DATA_DIR: await storeOf(rig, count), MILLRACE_KNOWLEDGE_DIR: await documentsOf(rig, count / 10) },
})

/** A first import may take longer than other cases wait for an API. */
async function startWithoutWaiting(options) {
  const launchedAt = performance.now()
  const api = await startProgram('chat-api', options)
  async function timeUntilReady() {
    while (!(await fetch(`${api.url}/readyz`)).ok) await sleep(20)
    return performance.now() - launchedAt
  }
  const readyMs = timeUntilReady()
  // It is awaited later, unless the lab fails first.
  readyMs.catch(() => {})
  return { ...api, readyMs }
}

const OWN = "sessions, a tenth the caller's"

const usageReport = (by, rowsFor) => ({
  name: `report-by-${by.join('-')}`,
  unit: 'users, each asking on all 31 days',
  usual: 1000,
  limitMs: 1000,
  settings: async ({ rig }, count) => ({
    env: { MILLRACE_DATA_DIR: await shared(`usage of ${count}`, () => seedUsage(rig, rig.scope, count)) },
    config: { admin: { scopes: ['admin'] } },
  }),
  prepare: (lab, count) => async () => {
    const { admin } = new Client({ url: lab.url, token: lab.adminToken })
    const { rows, total } = await admin.usage({ from: '2026-01-01', to: '2026-01-31', by })
    assert.deepEqual([rows.length, total.outputTokens], [rowsFor(count), count * 31_000])
  },
})

export const storeCases = [
  {
    name: 'list-sessions',
    unit: OWN,
    usual: 10_000,
    limitMs: 20,
    settings: withSessionsAndDocuments,
    prepare: (lab) => async () => assert.equal((await lab.user.get('/v1/sessions')).sessions.length, 50),
  },
  {
    name: 'document-search',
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
    unit: `${OWN}; all pages`,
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
    unit: OWN,
    usual: 10_000,
    settings: withSessions,
    prepare: (lab, count) => async () => assert.ok((await lab.user.get('/v1/me/export')).sessions.length >= count / 10),
  },
  {
    name: 'erasure',
    unit: OWN,
    usual: 10_000,
    runsOnce: true,
    settings: async ({ rig, scope }, count) => ({ env: { MILLRACE_DATA_DIR: await seedSessions(rig, scope, count) } }),
    prepare: (lab) => async () => {
      assert.equal((await lab.user.send('DELETE', '/v1/me')).status, 204)
      assert.deepEqual((await lab.user.get('/v1/sessions')).sessions, [])
    },
  },
  usageReport(['user'], (count) => count),
  usageReport(['group', 'day'], () => 50 * 31),
  {
    name: 'indexing',
    unit: 'documents; from launch until ready',
    usual: 1000,
    runsOnce: true,
    // No question is taken until then, so it has no bystander. `pnpm bench search` has one beside an import.
    isAlone: true,
    async prepare(rig, count) {
      const env = { MILLRACE_KNOWLEDGE_DIR: await documentsOf(rig, count) }
      return async () => {
        const api = await launchApi(rig, { env, start: startWithoutWaiting })
        return api.readyMs.finally(() => api.close())
      }
    },
  },
  {
    name: 'start-up',
    unit: 'sessions; from launch until ready',
    usual: 10_000,
    isAlone: true,
    async prepare(rig, count) {
      const settings = await withSessions({ rig }, count)
      return async () => {
        const launchedAt = performance.now()
        const api = await launchApi(rig, settings)
        const readyMs = performance.now() - launchedAt
        await api.close('SIGTERM')
        return readyMs
      }
    },
  },
]
