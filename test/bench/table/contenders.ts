import { initdb, startPostgres } from '../../support/postgres.ts'
import { onContenderCore } from '../rig/machine.ts'
import { launchApi, launchBoth, launchRelay } from '../rig/millrace.ts'
import { protocols } from '../rig/protocols.ts'
import { startBeforeFarApi } from './far-api.ts'
import { startLiteLlm, startPortkey } from './gateways.ts'
import { requireProgram } from './install.ts'
import { startNginx, startNodePeer, startRedis } from './peers.ts'
import { aiSdkAssistant, millraceAssistant, startAssistant } from './real-turn.ts'

const startApi = (rig, scope, label) => scope.own(launchApi(rig, { label }))
const nodePeer = (name) => (rig, scope) => scope.own(startNodePeer(rig, name))

/** `start(rig, scope, label)` gives the `url` to load and the `pid` to measure. Most speak Millrace's protocol. */
export const contenders = {
  api: { title: 'Millrace API', start: startApi },
  'api-completions': { title: 'Millrace API', protocol: protocols.completions, start: startApi },
  'api-assistant': { title: 'Millrace API', start: (...args) => startAssistant(millraceAssistant, ...args) },
  'api-postgres': {
    title: 'Millrace API on PostgreSQL',
    async start(rig, scope, label) {
      requireProgram('PostgreSQL', initdb)
      // With no settings of its own, PostgreSQL syncs every commit.
      const postgres = await scope.own(startPostgres({ settings: {} }))
      const api = await scope.own(launchApi(rig, { label, env: { DATABASE_URL: postgres.url } }))
      return { ...api, databasePid: postgres.pid() }
    },
  },
  relay: {
    title: 'Millrace relay',
    start: (rig, scope, label) => scope.own(launchRelay(rig, rig.mock.url, { label })),
  },
  'relay-and-api': { title: 'Millrace relay and API', start: (rig, scope, label) => launchBoth(rig, scope, { label }) },
  'far-relay': {
    title: 'Millrace relay',
    start: (rig, scope, label) => startBeforeFarApi(rig, scope, (url, env) => launchRelay(rig, url, { label, env })),
  },

  'ai-sdk': { title: 'Vercel AI SDK', protocol: protocols.aiSdk, start: nodePeer('ai-sdk') },
  'ai-sdk-resumable': {
    title: 'AI SDK with resumable-stream',
    protocol: protocols.aiSdk,
    async start(rig, scope) {
      const redis = await scope.own(startRedis())
      return scope.own(startNodePeer(rig, 'ai-sdk', { REDIS_URL: `redis://127.0.0.1:${redis.port}` }))
    },
  },
  'ai-sdk-assistant': { title: 'Vercel AI SDK', start: (...args) => startAssistant(aiSdkAssistant, ...args) },
  litellm: { title: 'LiteLLM proxy', protocol: protocols.completions, start: startLiteLlm },
  portkey: { title: 'Portkey gateway', protocol: protocols.completions, start: startPortkey },
  hono: { title: 'Hono streamSSE', start: nodePeer('hono') },
  'http-proxy': { title: 'http-proxy-3 with jose', start: nodePeer('http-proxy') },
  'far-http-proxy': {
    title: 'http-proxy-3 with jose',
    start: (rig, scope) =>
      startBeforeFarApi(rig, scope, (url, env) => startNodePeer(rig, 'http-proxy', { ...env, UPSTREAM_URL: url })),
  },
  nginx: {
    title: 'nginx, no token check',
    start: (rig, scope) => scope.own(startNginx(scope, rig.mock.url, { prefix: onContenderCore })),
  },

  provider: {
    title: 'The provider directly',
    protocol: protocols.completions,
    start: ({ mock }) => ({ url: mock.url }),
  },
  'api-floor': { title: 'Bare TCP pipe (the floor)', protocol: protocols.completions, start: nodePeer('pipe') },
  'relay-floor': { title: 'Bare TCP pipe (the floor)', start: nodePeer('pipe') },
}
