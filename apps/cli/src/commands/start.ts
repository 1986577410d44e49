import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { readApiSettings } from '@millrace/chat-api/src/config.ts'
import { startApi } from '@millrace/chat-api/src/server.ts'
import { issueToken, type RawSettings, type Running, readSettings, runProgram, sendLogsTo } from '@millrace/service'
import { startRelay } from '@millrace/site-relay/src/relay.ts'
import { z } from 'zod'
import { type Environment, LOCAL_USER, LocalSetup } from '../local-setup.ts'
import { welcome } from '../welcome.ts'

/** The package keeps the checkout's layout, so this holds from the bundle in both. */
const MANUAL = fileURLToPath(new URL('../../../docs', import.meta.url))
const TOKEN_SECONDS = 30 * 86_400

/** Ctrl-C should not wait for answers: the next start picks them up. */
const promptShutdown: Record<string, object> = { shutdown: { graceSeconds: 0 }, relay: { drainSeconds: 1 } }

/** Both programs share this process, so neither can outlive it. */
export function start(): void {
  sendLogsTo({ write: (line) => line.includes('"msg":"listening"') || process.stderr.write(line) })
  runProgram(() => startBoth(process.env))
}

interface Plan {
  local: LocalSetup
  env: Environment
  signingEnv: Environment | undefined
  isOffline: boolean
  quotesManual: boolean
}

/** Fills in what the settings leave open: a secret for tokens, and something to answer from. */
function planFor(given: Environment): Plan {
  const local = new LocalSetup(given)
  const { models, tools } = readApiSettings(readSettings(given))
  const isOffline = models.models.length === 0
  const quotesManual = isOffline && tools.collections.length === 0
  local.ensureSecret()
  const signingEnv = local.signingEnv()
  const env = {
    ...(signingEnv ?? given),
    MILLRACE_LOG_LEVEL: given.MILLRACE_LOG_LEVEL || 'warn',
    ...(quotesManual && { MILLRACE_KNOWLEDGE_DIR: MANUAL }),
  }
  return { local, env, signingEnv, isOffline, quotesManual }
}

async function startBoth(given: Environment): Promise<Running> {
  // HOST and PORT are the address that clients use, which is the relay's. Metrics have one port, and it is the API's.
  const forApi = (env: Environment): RawSettings => settingsOf({ ...env, HOST: undefined, PORT: given.PORT && '0' })
  const forRelay = (env: Environment): RawSettings =>
    settingsOf({ ...env, MILLRACE_UPSTREAM_URL: api.url, MILLRACE_METRICS_PORT: '' })
  const { local, env, signingEnv, isOffline, quotesManual } = planFor(given)
  const api = await startApi(forApi(env))
  const relay = await startRelay(forRelay(env))
  const url = relay.url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//127.0.0.1:')
  const request = { user: LOCAL_USER, lifetimeSeconds: TOKEN_SECONDS }
  const token = signingEnv && (await issueToken(readSettings(signingEnv), request))
  local.announce(url)

  // Indexing a large folder takes a while, and Ctrl-C must work meanwhile.
  const stopping = new AbortController()
  untilReady(api.url, stopping.signal).then(
    () => console.log(welcome({ url, token, isOffline, quotesManual })),
    (error) => stopping.signal.aborted || console.error(`The API did not become ready: ${error.message}`),
  )
  return {
    logger: api.logger,
    async reload() {
      const next = planFor(given).env
      // A fault in either one's settings leaves both as they were.
      const swapRelay = relay.prepareReload(forRelay(next))
      await api.reload(forApi(next))
      swapRelay()
    },
    shutdownMs: () => Math.max(api.shutdownMs(), relay.shutdownMs()),
    close() {
      stopping.abort()
      return Promise.all([api.close(), relay.close()])
    },
  }
}

function settingsOf(env: Environment): RawSettings {
  const raw = readSettings(env)
  const withDefaults = (name: string) => (value: unknown) =>
    promptShutdown[name] && typeof (value ?? {}) === 'object'
      ? { ...promptShutdown[name], ...(value as object) }
      : value
  return { ...raw, section: (name, schema) => raw.section(name, z.preprocess(withDefaults(name), schema)) }
}

async function untilReady(url: string, signal: AbortSignal): Promise<void> {
  while (!(await fetch(`${url}/readyz`, { method: 'HEAD', signal })).ok) await sleep(50, undefined, { signal })
}
