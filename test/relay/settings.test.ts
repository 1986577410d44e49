// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config file has placeholders of the same form
import { SettingsError } from '@millrace/service'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { checkRelaySettings } from '../../apps/site-relay/src/relay.ts'
import { settingsOf } from '../identity/support.ts'
import { authEnv } from '../support/tokens.ts'

const sectionOf = (file, env = {}) => settingsOf(env, file).section('relay', z.unknown())

describe('the config file', () => {
  test.each([
    'relay:\n  a: 1\n',
    '\ufeff# Saved on Windows\r\nrelay:\r\n  a: 1\r\n',
    '---\rrelay:\r  a: 1\r  b:\rlimits:\r',
    '\ufeff{\n\t"relay": {\n\t\t"a": 1,\n\t},\n}',
    'limits: &shared {a: 1}\nrelay: {<<: *shared}',
  ])('%j reads the same as a clean one', (file) => {
    expect(sectionOf(file)).toEqual({ a: 1 })
  })

  test.each(['', '# nothing yet', 'relay:', 'relay: {}'])('%j has no section', (file) => {
    expect(sectionOf(file)).toBeUndefined()
  })

  test('variables are filled in as text, and only in the section that is read', () => {
    const file = { relay: ['x${A}y', '${B:-none}', '$${A}'], providers: { key: '${UNSET}' } }
    expect(sectionOf(file, { A: '$& ${B}: [\r\n', B: ' ' })).toEqual(['x$& ${B}: [y', 'none', '${A}'])
  })
})

const good = { ...authEnv, MILLRACE_UPSTREAM_URL: 'http://127.0.0.1:8787' }
const issuer = { name: 'a', issuer: 'https://a.test', audience: 'a' }
const notAKey = import.meta.filename

test('good settings pass the check', async () => {
  await expect(checkRelaySettings(settingsOf(good, { auth: { issuers: [issuer] } }))).resolves.toBeUndefined()
})

test.each([
  ['MILLRACE_AUTH_ISSUER: is required', { MILLRACE_AUTH_ISSUER: ' ' }],
  ['MILLRACE_AUTH_AUDIENCE: is required', { MILLRACE_AUTH_AUDIENCE: '' }, { auth: { issuers: [issuer] } }],
  ['MILLRACE_AUTH_ISSUER: must be an address', { MILLRACE_AUTH_ISSUER: 'name', MILLRACE_AUTH_SECRET: '' }],
  ['MILLRACE_AUTH_SECRET: must be 32 bytes', { MILLRACE_AUTH_SECRET: 'hunter2' }],
  ['MILLRACE_AUTH_SECRET: set either', { MILLRACE_AUTH_JWKS_URL: 'https://a.test' }],
  ['MILLRACE_UPSTREAM_URL[1]: must be an address', { MILLRACE_UPSTREAM_URL: 'http://a.test,localhost:8787' }],
  ['MILLRACE_UPSTREAM_URL[0]: must have no user', { MILLRACE_UPSTREAM_URL: 'http://a:hunter2@a.test' }],
  ['MILLRACE_UPSTREAM_URL[0]: must be given without /v1', { MILLRACE_UPSTREAM_URL: 'http://a.test/v1/' }],
  ['MILLRACE_CORS_ORIGINS[0]: must be * or an origin', { MILLRACE_CORS_ORIGINS: 'https://*.a.test' }],
  ['MILLRACE_LOG_LEVEL: ', { MILLRACE_LOG_LEVEL: 'loud' }],
  ['PORT: must be a port', { PORT: '80a' }],
  ['HTTPS_PROXY: must be an address', { HTTPS_PROXY: 'ftp://a:hunter2@a.test' }],
  ['MILLRACE_TLS_KEY_FILE: is required with', { MILLRACE_TLS_CERT_FILE: 'a' }],
  ['is not a PEM certificate', { MILLRACE_TLS_CERT_FILE: notAKey, MILLRACE_TLS_KEY_FILE: notAKey }],
  ['is not an Ed25519 private key', { MILLRACE_SITE_NAME: 'a', MILLRACE_SITE_KEY_FILE: notAKey }],
  ['MILLRACE_SITE_KEY_FILE: cannot read', { MILLRACE_SITE_NAME: 'a', MILLRACE_SITE_KEY_FILE: 'KEY\nhunter2' }],
  ['MILLRACE_CONFIG: cannot read missing.yaml (ENOENT)', { MILLRACE_CONFIG: 'missing.yaml' }],
  ['unknown section "relays"; did you mean relay?', {}, 'relays: {}'],
  ['at line 3 (duplicate key)', {}, 'relay:\n  key: hunter2\n  key: hunter2'],
  ['has an alias', {}, 'relay: *hunter2'],
  ['is not UTF-8', {}, Buffer.from('\ufeffrelay: {}', 'utf16le')],
  ['starts with a Markdown fence', {}, '```yaml\nrelay: {}\n```'],
  [
    'auth.issuers[0].requiredScopes[0]: its variable holds a list',
    { S: 'a,b' },
    { auth: { issuers: [{ ...issuer, requiredScopes: ['${S}'] }] } },
  ],
  ['must hold named sections', {}, 'KEY=hunter2'],
  ['relay.maxStream: unknown field', {}, { relay: { maxStream: 1 } }],
  ['relay.maxStreams: expected number', {}, { relay: { maxStreams: 'hunter2' } }],
  ['relay.trustedProxies[0]: must be an IP address', {}, { relay: { trustedProxies: ['proxy'] } }],
  ['auth.issuers[0].secret: needs the variable KEY', {}, { auth: { issuers: [{ ...issuer, secret: '${KEY}' }] } }],
  ['auth.issuers[0].audience: is required', {}, { auth: { issuers: [{ ...issuer, audience: null }] } }],
  ['auth.issuers[0].requiredScope: unknown field', {}, { auth: { issuers: [{ ...issuer, requiredScope: null }] } }],
  ['auth.issuers[1].name: is the same', {}, { auth: { issuers: [issuer, { ...issuer, issuer: 'https://b.test' }] } }],
])('one line, which shows no secret, says: %s', async (message, env, config = {}) => {
  const error = await (async () => checkRelaySettings(settingsOf({ ...good, ...env }, config)))().catch(
    (error) => error,
  )
  expect(error).toBeInstanceOf(SettingsError)
  expect(error.message).toContain(message)
  expect(error.message).not.toMatch(/\n|hunter2/)
})
