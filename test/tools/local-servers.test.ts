import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkTools } from '../../packages/engine/src/tools/toolbox.ts'
import { makeFolder } from '../support/folders.ts'
import { root } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { openToolbox, owned, recordingLogger, settingsOf } from './harness.ts'

const { PATH } = process.env
const node = (...args) => ({ command: process.execPath, args, shared: true, approval: 'never' })
const published = (name) => join(root, `test/node_modules/@modelcontextprotocol/${name}/dist/index.js`)

/** The entry of a scripted server, and the pid and time of each of its starts. */
function scripted(mode = 'plain') {
  const file = join(owned(makeFolder({ starts: '' })).path, 'starts')
  const starts = () =>
    [...readFileSync(file, 'utf8').matchAll(/(\d+) (\d+)/g)].map(([, pid, time]) => ({ pid, time: Number(time) }))
  return { entry: node(join(root, 'test/support/local-mcp.ts'), file, mode), starts }
}

/** A process that has ended stays listed, as a zombie, until something reaps it. */
const isRunning = (pid) => new RegExp(`^ *${pid} +[^Z ]`, 'm').test(execFileSync('ps', ['-Ao', 'pid,stat']).toString())

test('the published filesystem and memory servers work, get none of our secrets, and end with the API', async () => {
  const folder = owned(makeFolder({ 'note.txt': 'Grüße 🙂' })).path
  const { entry, starts } = scripted()
  const ada = { name: 'Ada', entityType: 'person', observations: ['likes tea'] }
  const rounds = [
    [
      ['files__read_text_file', { path: join(folder, 'note.txt') }],
      ['files__write_file', { path: join(folder, 'new.txt'), content: 'Written' }],
      ['memory__create_entities', { entities: [ada] }],
      ['own__env', {}],
      ['own__echo', '{"id":1234567890123456789}'],
    ],
    [['memory__read_graph', {}]],
  ]
  const mcpServers = {
    files: node(published('server-filesystem'), folder),
    memory: { ...node(published('server-memory')), env: { MEMORY_FILE_PATH: join(folder, 'memory.jsonl') } },
    own: { ...entry, env: { SHOP_KEY: ['$', '{SHOP_KEY}'].join(''), PORT: 7 } },
  }
  const script = (reply) => (rounds.length > 0 ? reply.calls(...rounds.shift()) : reply.text('Done')).finish()
  const env = { PATH, HOME: folder, USER: 'millrace', SHOP_KEY: 'key-of-the-shop' }
  const stack = owned(await startStack({ config: { mcpServers }, env, script, relay: false }))
  await expect.poll(() => stack.api.lines.filter((line) => line.includes('tool server ready'))).toHaveLength(3)

  expect((await (await stack.user()).ask('Please help')).ending).toEqual({ reason: 'stop' })
  const { messages } = stack.provider.requests.at(-1).body
  const [note, , , variables, echo, graph] = messages.flatMap(({ role, content }) => (role === 'tool' ? content : []))
  expect([note, readFileSync(join(folder, 'new.txt'), 'utf8')]).toEqual(['Grüße 🙂', 'Written'])
  expect(JSON.parse(graph)).toEqual({ entities: [ada], relations: [] })
  // macOS adds a variable of its own to every process.
  const { __CF_USER_TEXT_ENCODING: _, ...given } = JSON.parse(variables)
  expect(given).toEqual({ PATH, HOME: folder, SHOP_KEY: 'key-of-the-shop', PORT: '7' })
  expect(echo).toContain('{"id":1234567890123456789}')
  await stack.api.close('SIGTERM')
  expect(starts().map(({ pid }) => isRunning(pid))).toEqual([false])
})

test('a crash costs the running call, takes its helpers along, and is followed by a restart', async () => {
  const { entry, starts } = scripted()
  const { call, logs } = await openToolbox({ mcpServers: { own: entry } }, { PATH })
  const helper = (await call('own__helper')).text
  expect(isRunning(helper)).toBe(true)
  expect((await call('own__crash', { note: 'private' })).text).toMatch(/ended with code 1.*outcome is unknown/)
  await expect.poll(() => isRunning(helper)).toBe(false)
  await expect.poll(starts).toHaveLength(2)
  expect(await call('own__echo')).toMatchObject({ ok: true })
  expect(JSON.stringify(logs)).toContain('ended with code 1')
  expect(JSON.stringify(logs)).not.toContain('private')
})

test('a server that keeps dying is restarted ever more slowly', async () => {
  const { entry, starts } = scripted('short-lived')
  await openToolbox({ mcpServers: { own: entry } })
  await expect.poll(() => starts().length).toBeGreaterThanOrEqual(4)
  // The third pause is a second, less up to a quarter at random.
  expect(starts()[3].time - starts()[2].time).toBeGreaterThanOrEqual(750)
})

test('a reply past the limit fails its own call, and the server lives on', async () => {
  const { entry, starts } = scripted()
  const { call } = await openToolbox({ mcpServers: { own: entry }, tools: { maxResponseBytes: 100_000 } })
  const results = await Promise.all([call('own__big'), call('own__big', { idFirst: true }), call('own__echo')])
  const refused = { ok: false, text: expect.stringContaining('limit of 100000 bytes') }
  expect(results).toMatchObject([refused, refused, { ok: true }])
  expect(starts()).toHaveLength(1)
})

test('a check names why a server does not start, hides its secrets, and leaves no process behind', async () => {
  const [broken, silent, stubborn] = ['broken', 'silent', 'stubborn'].map(scripted)
  const stateless = [
    "import { McpServer } from '@modelcontextprotocol/server'",
    "import { serveStdio } from '@modelcontextprotocol/server/stdio'",
    "serveStdio(() => new McpServer({ name: 'new', version: '1' }), { legacy: 'reject' })",
  ]
  const mcpServers = {
    missing: { command: 'npx -y server', shared: true },
    broken: { ...broken.entry, env: { SHOP_KEY: 'key-of-the-shop' } },
    silent: { ...silent.entry, connectTimeoutSeconds: 0.2 },
    stubborn: stubborn.entry,
    stateless: { ...node('--input-type=module', '-e', stateless.join('\n')), cwd: join(root, 'test') },
  }
  const checks = await checkTools(settingsOf({ mcpServers }, { PATH }), recordingLogger())
  expect(checks.map(({ ok, detail }) => `${ok} ${detail}`)).toEqual([
    expect.stringMatching(/^false .*ENOENT.*arguments in "args"/),
    "false the server's process ended with code 3: The key <SHOP_KEY> has expired",
    'false the server did not answer in time',
    'true 5 tools, over MCP 2025-06-18',
    'true 0 tools, over MCP 2026-07-28',
  ])
  expect([...silent.starts(), ...stubborn.starts()].filter(({ pid }) => isRunning(pid))).toEqual([])
})
