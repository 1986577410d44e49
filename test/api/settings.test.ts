// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config file has placeholders of the same form
import { expect, test } from 'vitest'
import { readApiSettings } from '../../apps/chat-api/src/settings.ts'
import { settingsOf } from '../identity/support.ts'

const read = (file, env = {}) => readApiSettings(settingsOf(env, file))
const budget = (rest) => `budgets:\n  - { per: caller, period: day, ${rest} }`
const provider = 'providers:\n  local:\n    url: http://127.0.0.1/v1\n'
const server = 'mcpServers:\n  shop:\n    url: http://127.0.0.1/mcp\n'
const north = `sites:\n  north: { tenant: acme, publicKey: ${'k'.repeat(43)} }\n`

test.each([
  [budget('tokens: 500,000'), 'at line 2 has a comma in a number; write it with no thousands separator'],
  [budget('tokens: 1,000,000'), 'at line 2 has a comma in a number'],
  [budget('cost: 1,5'), 'at line 2 has a comma in a number'],
  ['models:\n  a: { extraBody: { top_k: 1,000 } }', 'at line 2 has a comma in a number'],
  ['limits:\n  streams: 1,000', 'limits.streams: must be a number with no thousands separator'],
  [budget('tokens: 5, tenant: '), 'budgets[0].tenant: unknown field'],
  [budget('tokens: 5, tenants: '), 'budgets[0].tenants: expected array'],
  ['retention:\n  day:', 'retention.day: unknown field'],
  [`${server}    tenant:`, 'mcpServers.shop.tenant: unknown field'],
  [`${server}    disabled: maybe`, 'mcpServers.shop.disabled: must be true or false'],
  ['documents:\n  path: docs\n  scope:', 'documents[0].scope: unknown field'],
  ['limits:\n\u00a0\u00a0streams: 1', 'at line 2 has a non-breaking space'],
  ['limits:\n  streams:\u00a01', 'at line 2 has a non-breaking space'],
  ['{"limits": {"streams":\u00a01}}', 'at line 1 has a non-breaking space'],
  ['documents:\n  -\u00a0docs', 'at line 2 has a non-breaking space'],
  [budget('tokens: 5, tenants: [a,\u00a0b]'), 'at line 2 has a non-breaking space'],
  ['limits: &self { streams: *self }', 'has an alias'],
  ['retention: { days: "9" }', 'retention.days: expected number'],
  ['retention:\n  days: 9${D:-0}', 'retention.days: expected number'],
  ['retention:\n  days: ${D:-}', 'retention.days: expected number'],
  [north + budget('tokens: 5, sites: [north, nort]'), 'budgets[0].sites[1]: must name one of the sites (north)'],
])('%j is refused', (file, message) => {
  expect(() => read(file)).toThrow(message)
})

test('a known key with no value is absent, and a non-breaking space may stand inside text', () => {
  const file = `${provider}models:\n  a:\n    systemPrompt: Say 5\u00a0km # a\u00a0note\n    temperature:\nlimits:\n  streams:\n`
  const { limits, models, budgets } = read(file + north + budget('tokens: 5, cost: , sites: [north]'))
  expect(limits.streams).toBe(100)
  expect(models.models).toMatchObject([{ temperature: undefined, listing: { systemPrompt: 'Say 5\u00a0km' } }])
  expect(budgets).toEqual([{ per: 'caller', period: 'day', tokens: 5, sites: ['north'] }])
})

test('a variable is a number or a boolean only where one is wanted', () => {
  const file = `${provider}    apiKey: \${N}\n    streamUsage: \${NO}\nmodels: { a: {} }
${server}    headers:\n      X-Key: \${N}\n    disabled: \${NO}\n    timeout: \${N}
retention:\n  days: \${D:-0.5}\nlimits:\n  streams: \${N}`
  expect(read(file, { N: '007', NO: 'false' })).toMatchObject({
    models: { models: [{ provider: { apiKey: '007', dialect: { streamUsage: false } } }] },
    tools: { servers: [{ headers: { 'X-Key': '007' }, timeoutSeconds: 7 }] },
    retentionMs: 43_200_000,
    limits: { streams: 7 },
  })
})

test('a variable that the file refers to may have any name', () => {
  const file = { providers: { a: { url: 'http://127.0.0.1', apiKey: '${MILLRACE_AUTH_KEY}' } }, models: { a: {} } }
  expect(read(file, { MILLRACE_AUTH_KEY: 'key' }).models.models[0].provider.apiKey).toBe('key')
})

test.each(['hush#x', 'hush/x', 'hush?x', '12#hush', '12/hush', '12?hush', '/hush', 'a@hush/x'])(
  'the password %s is refused unless it is percent-encoded',
  (password) => {
    const withPassword = (text) => () => read({}, { DATABASE_URL: `postgres://me:${text}@127.0.0.1/db` })
    expect(withPassword(password)).toThrow(/^DATABASE_URL: (?!.*hush).*percent-encode.*$/)
    expect(withPassword(encodeURIComponent(password))).not.toThrow()
  },
)

test.each(['postgres://me@/db?host=/run/postgresql', 'postgres:///db', 'postgres://h:1/db?user=me@site'])(
  '%s is an address',
  (DATABASE_URL) => expect(read({}, { DATABASE_URL }).store).toMatchObject({ DATABASE_URL }),
)
