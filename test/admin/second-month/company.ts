import { beforeAll, beforeEach, expect } from 'vitest'
import { run } from '../../cli/command.ts'
import { startMcp } from '../../support/mock-mcp.ts'
import { adminConfig, newTenant } from '../support.ts'

export const ALL_TIME = { from: '2020-01-01', to: '2999-01-01' }

export let mcp
export let stack
export let adminApi
export let tenant

/** One stack, with a new tenant for each test. On PostgreSQL, users speak to one instance and administrators to another. */
export function useCompany(start) {
  beforeAll(async () => {
    mcp = await startMcp({
      refund: { run: () => 'A result that is no business of the audit' },
      hang: {
        readOnly: true,
        run: (_, { signal }) => new Promise((resolve) => signal.addEventListener('abort', () => resolve(''))),
      },
    })
    const model = { provider: 'mock', prices: { input: 1000, output: 2000 }, maxOutputTokens: 100 }
    stack = await start({
      config: (provider) => ({
        ...adminConfig,
        audit: { log: true },
        providers: { mock: { url: provider.env.OPENAI_BASE_URL }, down: { url: provider.env.OPENAI_BASE_URL } },
        models: { small: model, large: model, theirs: { ...model, provider: 'down', tenants: ['other'] } },
        assistants: { general: {}, hr: {} },
        mcpServers: { shop: { url: mcp.url } },
        documents: [{ name: 'handbook', writeScopes: ['docs:write'] }],
        limits: { resumeSeconds: 0.3 },
        budgets: [
          { per: 'group', groups: ['frugal'], period: 'month', tokens: 10_000 },
          { per: 'caller', scopes: ['trial'], except: { users: ['vip'] }, period: 'day', tokens: 0 },
          { per: 'caller', users: ['spender'], period: 'day', tokens: 0 },
          { per: 'caller', groups: ['interns'], period: 'day', tokens: 0 },
        ],
      }),
    })
    adminApi = stack.databaseUrl ? await stack.addApi() : stack.api
    return () => mcp.close()
  })
  beforeEach(async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish()
    tenant = await newTenant(stack, adminApi.url)
  })
}

export const storeEnv = () =>
  stack.databaseUrl ? { DATABASE_URL: stack.databaseUrl } : { MILLRACE_DATA_DIR: stack.dataDir }
export async function command(...args) {
  const { code, stdout, stderr } = await run(['admin', ...args, '--tenant', tenant.name], { env: storeEnv() })
  expect([code, stderr]).toEqual([0, ''])
  return stdout
}
export const auditOf = async (user) => (await tenant.admin.audit({ user })).items.toReversed()
export const actionsOf = async (user) => (await auditOf(user)).map(({ action }) => action)
export const exportOf = async (user) => new Response(await tenant.admin.export(user)).json()
