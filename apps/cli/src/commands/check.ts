import { readApiSettings } from '@millrace/chat-api/src/config.ts'
import { checkAssistants, checkModel, checkStore, checkTools, createCatalog, requirePrices } from '@millrace/engine'
import {
  checkIssuers,
  createApp,
  createAuth,
  createLogger,
  createMetrics,
  listenEnv,
  type RawSettings,
  readSettings,
  routeFetchThroughProxy,
  sendLogsTo,
} from '@millrace/service'
import { checkRelaySettings } from '@millrace/site-relay/src/relay.ts'
import { type RelaySettings, readRelaySettings } from '@millrace/site-relay/src/settings.ts'
import { createSiteSigner } from '@millrace/site-relay/src/site-signer.ts'
import { findDateFault } from '@millrace/site-relay/src/tls.ts'
import { type Finding, report, reportNotes } from '../findings.ts'
import { LocalSetup } from '../local-setup.ts'
import { reasonOf } from '../reasons.ts'

type Checked = 'start' | 'api' | 'relay'

const MODEL_WAIT_MS = 30_000
const UPSTREAM_WAIT_MS = 10_000

export async function check(given: Checked | undefined): Promise<void> {
  const { env } = process
  const local = new LocalSetup(env)
  const command = given ?? guessCommand(local)
  if (command === 'start') local.ensureSecret()
  const raw = readSettings((command === 'start' && local.signingEnv()) || env)
  routeFetchThroughProxy(raw)
  // Log lines, such as for a skipped document, are held back so that they do not interrupt the findings.
  const logLines: string[] = []
  sendLogsTo({ write: (line) => logLines.push(line) })

  const name = `settings of "millrace ${command}"`
  let trials: Promise<Finding[]>[]
  try {
    trials = command === 'relay' ? await tryRelay(raw) : tryApi(raw)
  } catch (error) {
    return report([{ name, ok: false, detail: (error as Error).message }])
  }
  report([{ name, ok: true, detail: 'valid' }])
  for (const findings of [tryIssuers(raw), ...trials]) report(await findings)
  reportNotes(logLines)
}

function guessCommand(local: LocalSetup): Checked {
  if (process.env.MILLRACE_UPSTREAM_URL) return 'relay'
  return !local.hasOwnKeys && local.signingEnv() ? 'start' : 'api'
}

function tryApi(raw: RawSettings): Promise<Finding[]>[] {
  const logger = createLogger('check', raw).child({}, { level: 'warn' })
  createAuth(raw, logger)
  createApp(raw, { logger, metrics: createMetrics() })
  raw.env(listenEnv)
  const settings = readApiSettings(raw)
  const catalog = createCatalog(settings.models)
  requirePrices(settings.budgets, catalog.models)
  checkAssistants(settings.assistants, catalog.models, settings.tools)

  const working = settings.models.models.length > 0 ? 'answers' : 'no provider is set, so answers are quotations'
  const findings = checkTools(
    settings.tools,
    logger,
    catalog.models,
    async (model, tools) => {
      const fault = await checkModel(model, MODEL_WAIT_MS, tools).catch((error) => ({ detail: reasonOf(error) }))
      return { name: `model ${model.name}`, ok: !fault, detail: working, ...fault }
    },
    settings.assistants,
  )
  return [Promise.all([attempt('database', () => checkStore(settings.store))]), findings.finally(catalog.close)]
}

async function tryRelay(raw: RawSettings): Promise<Promise<Finding[]>[]> {
  await checkRelaySettings(raw)
  const { upstreams, site, tls } = readRelaySettings(raw)
  const trials = upstreams.map(({ href }) => attempt(`upstream ${href}`, () => tryUpstream(href, site)))
  if (!tls) return [Promise.all(trials)]
  const fault = findDateFault(tls[0])
  return [Promise.all([{ name: 'certificate', ok: !fault, detail: fault ?? 'is in date' }, ...trials])]
}

async function tryUpstream(href: string, site: RelaySettings['site']): Promise<string> {
  async function statusOf(path: string, headers = {}): Promise<number> {
    const signal = AbortSignal.timeout(UPSTREAM_WAIT_MS)
    return (await fetch(href.replace(/\/?$/, path), { method: 'HEAD', headers, redirect: 'manual', signal })).status
  }
  const readiness = await statusOf('/readyz')
  if (readiness !== 200) throw new Error(`/readyz replied with status ${readiness}`)
  if (!site) return 'ready'

  const [name] = site
  const token = await createSiteSigner(...site)({
    tenant: '',
    user: 'check',
    scopes: [],
    expiresAt: Date.now() + 60_000,
  })
  const status = await statusOf('/v1/models', { authorization: `Bearer ${token}` })
  if (status === 200) return `ready, and accepts the site ${name}`
  if (status !== 401) throw new Error(`/v1/models replied with status ${status}`)
  throw new Error(`refuses the site ${name}; its sites.${name}.publicKey must be that of MILLRACE_SITE_KEY_FILE`)
}

async function tryIssuers(raw: RawSettings): Promise<Finding[]> {
  return (await checkIssuers(raw)).map(({ issuer, error }) => ({
    name: `issuer ${issuer}`,
    ok: !error,
    detail: error ? reasonOf(error) : 'publishes its keys',
  }))
}

async function attempt(name: string, trial: () => Promise<string>): Promise<Finding> {
  try {
    return { name, ok: true, detail: await trial() }
  } catch (error) {
    return { name, ok: false, detail: reasonOf(error) }
  }
}
