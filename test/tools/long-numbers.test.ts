import { text } from 'node:stream/consumers'
import { Client, visibleJson } from '@millrace/protocol/client'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { run } from '../cli/command.ts'
import { serve } from '../support/loopback.ts'
import { startRawMcp } from '../support/raw-mcp.ts'
import { startStack } from '../support/stack.ts'
import { describeInChromium } from '../web/harness.ts'

const ARGUMENTS = '{"id":1234567890123456789,"sums":[0.1234567890123456789012,-1e400,1E-400,7.5]}'
const DATA = '{"refund":9007199254740993,"rate":1.00000000000000000001}'
const PROPERTY = '{"type":"integer","maximum":18446744073709551615,"enum":[1234567890123456789]}'

const parts = {}
/** What the provider was sent, unparsed. */
const prompts = []
beforeAll(async () => {
  parts.mcp = await startRawMcp({
    tools: `[{"name":"refund","inputSchema":{"type":"object","properties":{"id":${PROPERTY}}}}]`,
    result: `{"content":[{"type":"text","text":"Refunded"}],"structuredContent":${DATA}}`,
  })
  parts.provider = await serve(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end()
    prompts.push(await text(request))
    const { role, content } = JSON.parse(prompts.at(-1)).messages.at(-1)
    const [server, form] = content.split(' ')
    const input = form === 'object' ? ARGUMENTS : JSON.stringify(ARGUMENTS)
    const call = `{"index":0,"id":"call_0","function":{"name":"${server}__refund","arguments":${input}}}`
    const delta = role === 'tool' ? '{"content":"Done"}' : `{"tool_calls":[${call}]}`
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(`data: {"choices":[{"delta":${delta},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n`)
  })
  const { url } = parts.mcp
  parts.stack = await startStack({
    env: { OPENAI_BASE_URL: `${parts.provider.url}/v1` },
    config: {
      mcpServers: { json: { url, approval: 'never' }, sse: { url: `${url}/sse`, approval: 'never' }, asks: url },
    },
  })
  parts.user = await parts.stack.user()
})
beforeEach(async () => {
  await expect.poll(() => parts.stack.api.lines.filter((line) => line.includes('tool server ready'))).toHaveLength(3)
})
afterAll(() => Promise.all([parts.stack, parts.provider, parts.mcp].map((part) => part.close())))

const read = async (...request) => (await parts.user.fetch(...request)).text()

test.each(['json', 'sse', 'json object'])('digits reach the tool, the events and the model (%s)', async (question) => {
  const { raw } = await parts.user.ask(question)
  expect(raw).toContain(`"arguments":${ARGUMENTS}`)
  expect(parts.mcp.calls.at(-1)).toContain(`"arguments":${ARGUMENTS}`)
  const [call, result] = JSON.parse(prompts.at(-1)).messages.slice(-2)
  expect([call.tool_calls[0].function.arguments, result.content]).toEqual([ARGUMENTS, `Refunded\n${DATA}`])
  expect(prompts.at(-1).split(PROPERTY)).toHaveLength(4)
})

test('what is approved after a restart is what is shown, run and stored', async () => {
  const { user, stack, mcp } = parts
  const { ids } = await (await user.open('asks')).until(({ raw }) => raw.includes('awaiting_approval'))
  await stack.restartApi('SIGTERM')
  const client = new Client({ url: stack.url, token: user.token })
  const shown = []
  for await (const { type, data } of client.follow(ids.answerId)) {
    if (type !== 'tool' || data.status !== 'awaiting_approval') continue
    shown.push(visibleJson(data.arguments))
    await client.decide(ids.answerId, { callId: data.callId, approve: true })
  }
  expect(shown).toEqual([ARGUMENTS])
  expect(mcp.calls.at(-1)).toContain(ARGUMENTS)
  for (const path of [`answers/${ids.answerId}`, `sessions/${ids.sessionId}`, 'me/export']) {
    expect(await read('GET', `/v1/${path}`)).toContain(`"arguments":${ARGUMENTS}`)
  }
})

test('the terminal shows them for approval, and in the stored answer', async () => {
  const env = { MILLRACE_URL: parts.stack.url, MILLRACE_TOKEN: parts.user.token }
  expect((await run(['chat'], { env, input: 'asks\nn\n' })).stderr).toContain(`Arguments: ${ARGUMENTS}`)
  expect((await run(['ask', '--json', 'json'], { env })).stdout).toContain(`"arguments":${ARGUMENTS}`)
})

test("AG-UI's and the AI SDK's clients, which parse with JSON.parse, lose no digit", async () => {
  const frameOf = async (type, path, body) => {
    const line = (await read('POST', path, body)).split('\n').find((line) => line.includes(`"type":"${type}"`))
    return JSON.parse(line.slice('data: '.length))
  }
  const message = { id: 'm', role: 'user' }
  const agUi = { threadId: 't', runId: 'r', messages: [{ ...message, content: 'json' }] }
  expect((await frameOf('TOOL_CALL_ARGS', '/v1/ag-ui', agUi)).delta).toBe(ARGUMENTS)
  const aiSdk = { id: 'c', messages: [{ ...message, parts: [{ type: 'text', text: 'json' }] }] }
  expect((await frameOf('tool-input-available', '/v1/ai-sdk/chat', aiSdk)).input).toEqual({
    id: '1234567890123456789',
    sums: ['0.1234567890123456789012', '-1e400', '1E-400', 7.5],
  })
})

describeInChromium('the web chat', ({ openChat }) => {
  test('shows the digits for approval, also after a reload', async () => {
    const chat = await openChat(parts.stack)
    await chat.ask('asks')
    await chat.see('"id": 1234567890123456789,')
    await chat.page.reload()
    await chat.see('-1e400,')
  })
})
