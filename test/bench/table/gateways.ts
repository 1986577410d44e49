import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { makeFolder } from '../../support/folders.ts'
import { onContenderCore } from '../rig/machine.ts'
import { installLiteLlm } from './install.ts'
import { startNodePeer, startOnFreePort } from './peers.ts'

/** Each of these would otherwise be fetched from the internet. */
const BUNDLED_FILES = [
  'MODEL_COST_MAP',
  'ANTHROPIC_BETA_HEADERS',
  'AUTOROUTER_PRESETS',
  'BLOG_POSTS',
  'POLICY_TEMPLATES',
]

/** As its production guide has it for one core. With no database, it checks only its master key and stores nothing. */
export async function startLiteLlm({ mock }, scope) {
  const litellm = installLiteLlm()
  const masterKey = `sk-${randomBytes(24).toString('hex')}`
  const provider = { model: 'openai/gpt-4o', api_base: mock.env.OPENAI_BASE_URL, api_key: mock.env.OPENAI_API_KEY }
  const config = {
    model_list: [{ model_name: 'gpt-4o', litellm_params: provider }],
    general_settings: { master_key: masterKey, disable_error_logs: true, trusted_proxy_ranges: [] },
    litellm_settings: { request_timeout: 600, set_verbose: false, json_logs: true },
  }
  const folder = await scope.own(makeFolder({ 'config.yaml': JSON.stringify(config) }))
  const flags = ['--config', join(folder.path, 'config.yaml'), '--num_workers', 1, '--keepalive_timeout', 75]
  const server = await scope.own(
    startOnFreePort((port) => [...onContenderCore, litellm, ...flags, '--host', '127.0.0.1', '--port', port], {
      HOME: folder.path,
      LITELLM_MODE: 'PRODUCTION',
      LITELLM_LOG: 'ERROR',
      LITELLM_TELEMETRY_DISABLED: 'true',
      ...Object.fromEntries(BUNDLED_FILES.map((name) => [`LITELLM_LOCAL_${name}`, 'True'])),
    }),
  )
  return { ...server, everyRequest: { token: masterKey } }
}

/** Each request names the provider and brings its key. The gateway checks no token and stores nothing. */
export async function startPortkey(rig, scope) {
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = rig.mock.env
  const headers = `x-portkey-provider: openai\r\nx-portkey-custom-host: ${OPENAI_BASE_URL}\r\n`
  const server = await scope.own(startNodePeer(rig, 'portkey/main'))
  return { ...server, everyRequest: { token: OPENAI_API_KEY, headers } }
}
