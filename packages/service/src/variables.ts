import { findMeant } from './near-miss.ts'
import { explainDotInText } from './numbers.ts'
import { SettingsError } from './settings-error.ts'

export type Environment = Record<string, string | undefined>

/** The variables of both programs and the command, since they may share one environment. */
export const knownVariables = [
  'MILLRACE_AUTH_ACCEPT_ID_TOKENS',
  'MILLRACE_AUTH_AUDIENCE',
  'MILLRACE_AUTH_COOKIE',
  'MILLRACE_AUTH_EMAIL_CLAIM',
  'MILLRACE_AUTH_GROUPS_CLAIM',
  'MILLRACE_AUTH_ISSUER',
  'MILLRACE_AUTH_JWKS_URL',
  'MILLRACE_AUTH_NAME_CLAIM',
  'MILLRACE_AUTH_PRESET',
  'MILLRACE_AUTH_REQUIRED_SCOPES',
  'MILLRACE_AUTH_SCOPE_CLAIMS',
  'MILLRACE_AUTH_SECRET',
  'MILLRACE_AUTH_TENANT_CLAIM',
  'MILLRACE_AUTH_USER_CLAIM',
  'MILLRACE_COMMAND_CLIENT_ID',
  'MILLRACE_CONFIG',
  'MILLRACE_CORS_ORIGINS',
  'MILLRACE_DATA_DIR',
  'MILLRACE_KNOWLEDGE_DIR',
  'MILLRACE_LOG_LEVEL',
  'MILLRACE_METRICS_HOST',
  'MILLRACE_METRICS_PORT',
  'MILLRACE_MODEL',
  'MILLRACE_MODEL_API',
  'MILLRACE_MODEL_CONTEXT_TOKENS',
  'MILLRACE_MODEL_DIALECT',
  'MILLRACE_MODEL_FIRST_TOKEN_SECONDS',
  'MILLRACE_MODEL_IMAGES',
  'MILLRACE_MODEL_MAX_OUTPUT_TOKENS',
  'MILLRACE_MODEL_STALL_SECONDS',
  'MILLRACE_MODEL_THINK_TAGS',
  'MILLRACE_MODEL_TOOLS',
  'MILLRACE_PUBLIC_URL',
  'MILLRACE_SECRET_KEY',
  'MILLRACE_SITE_KEY_FILE',
  'MILLRACE_SITE_NAME',
  'MILLRACE_TLS_CERT_FILE',
  'MILLRACE_TLS_KEY_FILE',
  'MILLRACE_TOKEN',
  'MILLRACE_UPSTREAM_URL',
  'MILLRACE_URL',
  'MILLRACE_WEB_ACCENT',
  'MILLRACE_WEB_AUTH_PARAMETERS',
  'MILLRACE_WEB_CLIENT_ID',
  'MILLRACE_WEB_ISSUER',
  'MILLRACE_WEB_ISSUER_ORIGINS',
  'MILLRACE_WEB_LOGO',
  'MILLRACE_WEB_NAME',
  'MILLRACE_WEB_SCOPE',
]

/** What Kubernetes sets for each service, whatever its name. */
const serviceLink = /_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP|SCTP)|_PORT=(tcp|udp|sctp):/

const pathVariable = /^MILLRACE_\w+_(DIR|FILE)$/

/** Refuses a name that was probably meant as a setting, and a value that reads two ways. Names in `inUse` are the config file's own. */
export function refuseMistypedVariables(variables: Environment, inUse: Set<string>): void {
  for (const [name, value] of Object.entries(variables)) {
    const doubt = explainDotInText(name, value ?? '')
    if (doubt) throw new SettingsError(`${name}: ${doubt}`)
    if (pathVariable.test(name) && /^~(\/|$)/.test(value ?? '')) {
      throw new SettingsError(`${name}: starts with ~, which only a shell expands; write the full path`)
    }
    if (knownVariables.includes(name) || inUse.has(name) || serviceLink.test(`${name}=${value}`)) continue
    const meant = findMeant(name, knownVariables, 'MILLRACE_')
    if (meant) throw new SettingsError(`${name}: unknown variable; did you mean ${meant}?`)
    if (name.startsWith('MILLRACE_AUTH_')) throw new SettingsError(`${name}: unknown variable; see docs/identity.md`)
  }
}
