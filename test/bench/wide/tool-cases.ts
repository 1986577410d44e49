import assert from 'node:assert/strict'
import { startMcp } from '../../support/mock-mcp.ts'
import { SHORT } from './lab.ts'
import { prose } from './seeds.ts'
import { inLibrary } from './settings.ts'

/** About 160 characters a field. */
function objectSchema(fields) {
  const field = { type: 'string', description: prose(100), maxLength: 200 }
  return {
    type: 'object',
    properties: Object.fromEntries(Array.from({ length: fields }, (_, index) => [`field_${index}`, field])),
  }
}

const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, product: 'millstone', price: 12.5 }))

/** The model calls the first of the client's tools with `input`, and the client gives `result`. */
function clientRound(lab, { tools = [{ name: 'tool_0' }], input = {}, result = 'millstone' }) {
  return async () => {
    const answer = lab.mock.plan({ ...SHORT, toolCall: { name: 'tool_0', input } })
    const reading = await lab.user.open({ message: answer.question, tools })
    await reading.until(() => reading.all('tool').length > 0)
    const [{ callId }] = reading.all('tool')
    const given = await lab.user.send('POST', `/v1/answers/${reading.ids.answerId}/tool-results`, { callId, result })
    assert.equal(given.status, 204)
    answer.accept((await reading.closed).text)
    answer.checkComplete()
  }
}

function serverRound(lab, toolCall) {
  return async () => {
    const answer = await lab.ask({ ...SHORT, toolCall })
    assert.ok(answer.lastRequest.includes('millstone'), 'The tool did not run')
  }
}

export const toolCases = [
  {
    name: 'many-tools',
    title: 'A round with an MCP server',
    unit: 'tools',
    usual: 50,
    async settings({ scope }, count) {
      const tool = { readOnly: true, description: prose(300), inputSchema: objectSchema(1), run: () => 'millstone' }
      const tools = Object.fromEntries(Array.from({ length: count }, (_, index) => [`tool_${index}`, tool]))
      return { config: { mcpServers: { shop: { url: (await scope.own(startMcp(tools))).url } } } }
    },
    prepare: (lab) => serverRound(lab, { name: 'shop__tool_0', input: { field_0: '7' } }),
  },
  {
    name: 'library-function',
    title: "A round with a host's function",
    unit: 'rows in its result',
    usual: 1000,
    settings: inLibrary,
    prepare: (lab, count) => serverRound(lab, { name: 'list_orders', input: { count } }),
  },
  {
    name: 'client-tools',
    title: "A round with a client's tools",
    unit: 'tools of 20 fields',
    usual: 12,
    prepare(lab, length) {
      const tool = { description: prose(300), parameters: objectSchema(20) }
      return clientRound(lab, { tools: Array.from({ length }, (_, index) => ({ ...tool, name: `tool_${index}` })) })
    },
  },
  {
    name: 'client-arguments',
    title: 'with large arguments',
    unit: 'rows',
    usual: 2000,
    prepare: (lab, count) => clientRound(lab, { input: { rows: rows(count) } }),
  },
  {
    name: 'client-result',
    title: 'with a large result',
    unit: 'rows',
    usual: 2000,
    prepare: (lab, count) => clientRound(lab, { result: rows(count) }),
  },
  {
    name: 'output-schema',
    title: 'Refusing output that fails its schema',
    unit: 'fields',
    usual: 100,
    prepare(lab, fields) {
      const responseFormat = { name: 'form', schema: objectSchema(fields) }
      return async () => {
        const { ending } = await lab.user.ask({ message: lab.mock.plan(SHORT).question, responseFormat })
        assert.equal(ending.code, 'invalid_output')
      }
    },
  },
]
