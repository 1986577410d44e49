import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkTools } from '../../packages/engine/src/tools/toolbox.ts'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { openToolbox, owned, recordingLogger, settingsOf } from './harness.ts'

const url = 'https://tools.test/mcp'
const serversOf = (entry) => settingsOf({ mcpServers: { shop: entry } }).servers

test('with nothing set there are no tools', async () => {
  expect((await openToolbox({})).names()).toEqual([])
})

test.each([
  [url, {}],
  [{ type: 'http', url }, {}],
  [{ type: 'streamableHttp', url, disabled: false, autoApprove: ['refund'], timeout: 90 }, { timeoutSeconds: 90 }],
  [{ httpUrl: url, timeout: 5000, trust: true }, { timeoutSeconds: 5 }],
  [{ serverUrl: url, disabledTools: ['refund'] }, { excludeTools: ['refund'] }],
  [{ transport: 'streamable-http', url, tools: ['*'] }, {}],
  [{ url, tools: ['lookup'] }, { includeTools: ['lookup'] }],
  [{ url, excludeTools: ['refund'], disabledTools: [] }, { excludeTools: ['refund'] }],
  [{ url, disabledTools: ['erase'], excludeTools: ['refund'] }, { excludeTools: ['refund', 'erase'] }],
  [{ url, excludeTools: ['refund'], disabledTools: null }, { excludeTools: ['refund'] }],
  [{ url, tools: ['lookup'], includeTools: ['lookup', 'refund'] }, { includeTools: ['lookup'] }],
  [{ url, tools: ['*'], includeTools: ['lookup'] }, { includeTools: ['lookup'] }],
  [{ url, headers: { 'X-Key': ' key\n', 'X-Version': 2 } }, { headers: { 'X-Key': 'key', 'X-Version': '2' } }],
])("reads other clients' entry %j", (entry, expected) => {
  expect(serversOf(entry)).toEqual([
    { name: 'shop', transport: 'http', url, headers: {}, approval: 'writes', tools: {}, ...expected },
  ])
})

test('a disabled server is left out, whatever else it says', () => {
  expect(serversOf({ command: 'npx', disabled: true })).toEqual([])
})

test.each([
  [{ command: 'npx', args: ['server'] }, /mcpServers\.shop\.shared.*share its data/],
  [{ command: 'npx', shared: false }, /mcpServers\.shop\.shared.*share its data/],
  [{ type: 'stdio', shared: true }, /mcpServers\.shop\.command.*program/],
  [{ command: 'npx', shared: true, args: [1.5] }, /mcpServers\.shop\.args\[0\].*quotes/],
  [{ command: 'npx', shared: true, url }, /mcpServers\.shop.*url/],
  [{ type: 'sse', url }, /mcpServers\.shop.*sse.*streamable HTTP/],
  [{ url: 'localhost:3000' }, /mcpServers\.shop\.url.*http:\/\//],
  [{ url: 'https://me:word@tools.test' }, /mcpServers\.shop\.url.*headers/],
  [{ url, tenant: ['acme'] }, /mcpServers\.shop.*tenant/],
  [{ url, tenants: null }, /mcpServers\.shop\.tenants/],
  [{ url, scopes: null }, /mcpServers\.shop\.scopes/],
  [{ url, disabledTools: 'refund' }, /mcpServers\.shop\.disabledTools/],
  [{ url, tools: ['lookup'], includeTools: null }, /mcpServers\.shop\.includeTools/],
  [{ url, httpUrl: 'https://other.test' }, /mcpServers\.shop.*two addresses/],
  [{ url, approval: true }, /mcpServers\.shop\.approval/],
  [{ url, disabled: 'true' }, /mcpServers\.shop.*true or false/],
  [{ url, headers: { Key: 'a\nb' } }, /mcpServers\.shop\.headers\.Key.*one line/],
])('refuses %j, and says why', (entry, message) => {
  expect(() => serversOf(entry)).toThrow(message)
})

test('a check tries each folder and server, and names what is wrong', async () => {
  const folder = owned(makeFolder({ 'a.md': 'text', 'b.pdf': '' })).path
  const mcp = owned(await startMcp({ refund: {} }))
  const locked = owned(await serve((_, response) => response.writeHead(401).end()))
  const settings = settingsOf({
    documents: [folder, join(folder, 'missing')],
    mcpServers: { good: mcp.url, locked: locked.url, typo: { url: mcp.url, tools: { refnud: { scopes: ['admin'] } } } },
  })
  const checks = await checkTools(settings, recordingLogger())
  expect(checks.map(({ name, ok, detail }) => `${ok} ${name}: ${detail}`)).toEqual([
    expect.stringMatching(/^true documents in .*: 1 indexed, 1 skipped$/),
    expect.stringMatching(/^false documents in .*missing: .*ENOENT/),
    expect.stringMatching(/^true tool server good: 1 tools/),
    expect.stringMatching(/^false tool server locked: .*401.*credentials/),
    expect.stringMatching(/^false tool server typo: .*refnud/),
  ])
})
