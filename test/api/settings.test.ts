// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config file has placeholders of the same form
import { expect, test } from 'vitest'
import { readApiSettings } from '../../apps/chat-api/src/config.ts'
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
  [budget('tokens: 5, tenant: '), 'budgets[0].tenant: unknown field; did you mean tenants?'],
  [budget('tokens: 5, tenants: '), 'budgets[0].tenants: expected array'],
  ['retention:\n  day:', 'retention.day: unknown field; did you mean days?'],
  ['limits:\n  body_bytes: 5', 'limits.body_bytes: unknown field; did you mean bodyBytes?'],
  [`${server}    tenant:`, 'mcpServers.shop.tenant: unknown field; did you mean tenants?'],
  [`${server}    disabled: maybe`, 'mcpServers.shop.disabled: must be true or false'],
  ['documents:\n  path: docs\n  scope:', 'documents[0].scope: unknown field; did you mean scopes?'],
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
  [budget('tokens: 5, tenants: []'), 'budgets[0].tenants: must not be empty'],
  [budget('tokens: 5, tenants: ["*"]'), 'budgets[0].tenants[0]: cannot be a pattern'],
  [north + budget('tokens: 5, sites: []'), 'budgets[0].sites: must not be empty'],
  [north + budget('tokens: 5, sites: [north], tenants: [other]'), 'budgets[0]: applies to nobody'],
  ['budgets: [{ per: site, period: day, tokens: 5 }]', 'budgets[0]: applies to nobody'],
  ['providers:\n  a:\n    apiKey: $MY_KEY', 'at line 3 has a variable with no braces'],
  ['{"mcpServers": {"a": {"headers": {"Authorization": "Bearer $TOKEN"}}}}', 'has a variable with no braces'],
  [budget('tokens: 5, tenants: [“acme”]'), 'at line 2 has curly quotes'],
  [budget('tokens: 5, tenants: [acme\u200b]'), 'at line 2 has an invisible character'],
  ['budgets:\n  - tenants:\n      - acme, beta', 'at line 3 has several names in one item'],
  [`${server}    headers:\n      X-Key: a\n      approval: always`, 'at line 6 has "approval" inside "headers"'],
  ['models:\n  a:\n    extraBody:\n      tenants: [acme]', 'at line 4 has "tenants" inside "extraBody"'],
  [budget('tokens: 500.000'), 'at line 2 has 500.000, whose dot may be a thousands separator; write 500000 or 500'],
  [budget('cost: 1.125'), 'write 1125 or 1.1250'],
  [budget('tokens: 1.000.000'), 'budgets[0].tokens: must be a number with no thousands separator'],
  [budget('tokens: "${T:-500.000}"'), 'budgets[0].tokens: has 500.000'],
  ['{"limits": {"approvalSeconds": 3.600}}', 'at line 1 has 3.600'],
  [`${provider}models: { a: { contextTokens: "128.000" } }`, 'models.a.contextTokens: has 128.000'],
  ['mcpServers:\n  // old:\n    url: http://127.0.0.1/mcp', 'at line 2 has a comment with //'],
  ['{mcpServers: {\n//old: {url: "http://127.0.0.1/mcp"}\n}}', 'at line 2 has a comment with //'],
  ['{"mcpServers": {"// old": {"url": "http://127.0.0.1/mcp"}}}', 'at line 1 has a name that starts like a comment'],
  [`${server}    excludeTools:\n      - refund // too risky`, 'at line 5 has a comment with //'],
  ['budgets:\n  - users:\n      - ada, bob', 'at line 3 has several names in one item'],
  ['budgets:\n  - groups:\n      - sales\n       - legal', 'at line 3 has several names in one item'],
  [`${server}    disabledTools:\n      - refund, cancel`, 'at line 5 has several names in one item'],
  [budget('tokens: 5, users: ["${U:-ada,bob}"]'), 'budgets[0].users[0]: its variable holds a list'],
  [`${server}    excludeTools: ["\${T:-a,b}"]`, 'excludeTools[0]: its variable holds a list'],
  [budget('tokens: 5, groups: [CN=Sales,OU=Groups]'), "at line 2 has a directory's name in brackets"],
  [budget('tokens: 0, groups: '), 'budgets[0].groups: expected array'],
  [budget('tokens: 5, users: ["*@acme.test"]'), 'budgets[0].users[0]: cannot be a pattern'],
  [`${server}    excludeTools: [delete_*]`, 'mcpServers.shop.excludeTools[0]: cannot be a pattern'],
  [`${server}    tools: { "*": { approval: always } }`, 'mcpServers.shop.tools.*: cannot be a pattern'],
  [
    `${server}    tools: { refund: { approval: always }, shop__refund: { approval: never } }`,
    'mcpServers.shop.tools.shop__refund: names the same tool as "refund"',
  ],
  ...['${KEY:?is needed}', '${KEY-none}', '${env:KEY}', '${input:api-key}', '${ KEY }', '${KEY'].map((key) => [
    `${provider}    apiKey: ${key}`,
    'providers.local.apiKey: has a variable in a form that would stay text',
  ]),
  [
    `${provider}    apiKey: \${KEY:-\${OLD_KEY}}`,
    'providers.local.apiKey: has a variable inside the default of another',
  ],
  [`${server}    disabledTools: [delete_*]`, 'mcpServers.shop.disabledTools[0]: cannot be a pattern'],
  ['assistants:\n  hr:\n    instructions: Send them to #help if unsure', 'at line 3 has a # that would cut its text'],
  [budget('tokens: 5, users: [@partner/ada]'), 'a value that starts with @ needs quotes'],
  [budget('tokens: ${N}'), 'a variable inside brackets needs quotes'],
  ['assistants:\n  hr:\n    instructions: {{user.name}} asks', 'a value that starts with {{ needs quotes'],
  ['assistants:\n  hr:\n    instructions: Note: be kind', 'a value that holds a colon and a space needs quotes'],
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

test('JSON may have comments and trailing commas', () => {
  const file = `// Our servers\r
{
\t"mcpServers": {
\t\t// "old": {"url": "http://127.0.0.1/old"},
\t\t/* "older": {"url": "http://127.0.0.1/older"},
\t\t   it's gone: */
\t\t"shop": {"url": "http://127.0.0.1/mcp", "headers": {"Accept": "*/* // any",},}, // the "new" one
\t},
}`
  expect(read(file).tools.servers).toMatchObject([{ name: 'shop', headers: { Accept: '*/* // any' } }])
})

test('what only looks like a slip is read as it is written', () => {
  const model =
    'models:\n  4.10:\n    systemPrompt: Start comments with // in C\n    prices: { input: 1.875, output: 2.500 }'
  const headers = '    headers: { X-Account: 007, X-Version: 1.100, X-Id: 12345678901234567890 }'
  const { models, tools, budgets } = read(`${provider}${model}\n${server}${headers}\n${budget('cost: 0.125')}`)
  const listing = { name: '4.10', systemPrompt: 'Start comments with // in C', prices: { input: 1.875, output: 2.5 } }
  expect(models.models).toMatchObject([{ listing }])
  expect(tools.servers[0].headers).toEqual({ 'X-Account': '007', 'X-Version': '1.100', 'X-Id': '12345678901234567890' })
  expect(budgets[0].cost).toBe(0.125)
})

test('a name may be a number or hold commas, and free text may look like a variable', () => {
  const file = `${provider}    apiKey: $\${KEY:?}\nmodels:\n  a:\n    systemPrompt: Prefer \${X:?} in scripts
${budget('tokens: 5, users: [007, 12345678901234567890], groups: ["Sales, EU", "${G}"]')}`
  expect(read(file, { G: 'CN=Sales,DC=acme' })).toMatchObject({
    models: { models: [{ provider: { apiKey: '${KEY:?}' }, listing: { systemPrompt: 'Prefer ${X:?} in scripts' } }] },
    budgets: [{ users: ['007', '12345678901234567890'], groups: ['Sales, EU', 'CN=Sales,DC=acme'] }],
  })
})

test("a variable's number is refused if its dot may separate thousands", () => {
  expect(() => read({}, { MILLRACE_MODEL_CONTEXT_TOKENS: '128.000' })).toThrow('write 128000 or 128')
})

test("the variables' limits hold for listed models that set none", () => {
  const env = { MILLRACE_MODEL_CONTEXT_TOKENS: '8000', MILLRACE_MODEL_MAX_OUTPUT_TOKENS: '500' }
  expect(read(`${provider}models: { a: {}, b: { maxOutputTokens: 900 } }`, env).models.models).toMatchObject([
    { declared: { contextTokens: 8000 }, listing: { maxOutputTokens: 500 } },
    { declared: { contextTokens: 8000 }, listing: { maxOutputTokens: 900 } },
  ])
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
