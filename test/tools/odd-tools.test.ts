import { afterAll, beforeAll, expect, test } from 'vitest'
import { checkTools } from '../../packages/engine/src/tools/toolbox.ts'
import { startRawMcp } from '../support/raw-mcp.ts'
import { startStack } from '../support/stack.ts'
import { recordingLogger, settingsOf } from './harness.ts'

const objectOf = (properties) => ({ type: 'object', properties })
const tools = [
  { name: 'plain', inputSchema: objectOf({}) },
  { name: 'array', inputSchema: objectOf({ tags: { type: 'array' } }) },
  { name: 'union', inputSchema: { anyOf: [objectOf({ a: { type: 'string' } }), objectOf({ b: { type: 'string' } })] } },
  { name: 'bare', description: null, annotations: { readOnlyHint: 'no' }, outputSchema: 7 },
  { name: 'enum', inputSchema: objectOf({ sku: { enum: Array.from({ length: 40_000 }, (_, n) => `sku-${n}`) } }) },
  { name: 'task', inputSchema: objectOf({}), execution: { taskSupport: 'required' } },
  { name: 'text', inputSchema: { type: 'string' } },
  { name: 'plain' },
  null,
]
const content = [{ type: 'text', text: 'Found', annotations: null }, { type: 'video' }]
const LEFT_OUT = /left out: number 9 \(.*name\), a second plain .*, task \(.*tasks.*\), text \(.*not an object\)/

let mcp
let stack
beforeAll(async () => {
  mcp = await startRawMcp({ tools: JSON.stringify(tools), result: JSON.stringify({ content, structuredContent: [7] }) })
  stack = await startStack({
    relay: false,
    config: { mcpServers: { odd: { url: mcp.url, approval: 'never' } } },
    script(reply, { messages }) {
      if (messages.at(-1).role === 'tool') return reply.text('Done').finish()
      reply.calls(['odd__bare', {}]).finish('tool_calls')
    },
  })
})
afterAll(() => Promise.all([stack.close(), mcp.close()]))

test('odd tools and odd parts of a result are repaired, or left out alone and by name', async () => {
  await expect.poll(() => stack.api.lines).toContainEqual(expect.stringMatching(LEFT_OUT))
  const reading = await (await stack.user()).ask('hello')
  expect(reading.ending).toEqual({ reason: 'stop' })
  const names = [expect.stringContaining('odd_number_9'), 'odd__task', 'odd__text']
  expect(reading.all('metadata').at(-1).omitted).toEqual([{ kind: 'tools', reason: 'unusable', count: 3, names }])
  const { tools: offered, messages } = stack.provider.requests.at(-1).body
  expect(Object.fromEntries(offered.map(({ function: { name, parameters } }) => [name, parameters]))).toEqual({
    odd__array: objectOf({ tags: { type: 'array', items: {} } }),
    odd__bare: objectOf({}),
    odd__enum: objectOf({ sku: { description: expect.stringMatching(/^One of 40000 fixed values.*"sku-0"/) } }),
    odd__plain: objectOf({}),
    odd__union: objectOf({ a: { type: 'string' }, b: { type: 'string' } }),
  })
  expect(messages.at(-1).content).toBe('Found\n[Left out: a part of type "video" that cannot be read]\n[7]')
})

test('a check names them too', async () => {
  const [check] = await checkTools(settingsOf({ mcpServers: { odd: mcp.url } }), recordingLogger())
  expect(check).toMatchObject({ ok: true, detail: expect.stringMatching(LEFT_OUT) })
})
