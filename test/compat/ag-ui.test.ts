import { randomUUID } from 'node:crypto'
import { HttpAgent } from '@ag-ui/client'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { calls, fails, gate, hangsAfter, holds, PNG, says, useShop } from './support.ts'

describeSqlite('AG-UI', (start) => {
  const shop = useShop(start)
  const open = () =>
    new HttpAgent({
      url: `${shop.stack.url}/v1/ag-ui`,
      threadId: 'thread',
      headers: { authorization: `Bearer ${shop.user.token}` },
    })
  async function run(agent, parameters = {}, events = []) {
    await agent.runAgent(parameters, { onEvent: ({ event }) => void events.push(event) })
    return events
  }
  function ask(agent, content, ...rest) {
    agent.addMessage({ id: randomUUID(), role: 'user', content })
    return run(agent, ...rest)
  }
  const lines = (agent) => agent.messages.map(({ role, content }) => `${role}: ${content ?? ''}`)
  const refund = (order) => ['shop__refund', { order }]

  // The client warns of each event or field that it has to drop.
  beforeEach(() => {
    vi.spyOn(console, 'warn')
    vi.spyOn(console, 'error').mockImplementation(() => {})
  })
  afterEach(() => expect(console.warn).not.toHaveBeenCalled())

  test('holds a conversation with reasoning, tool calls and citations', async () => {
    const lookUp = calls('Looking.', ['shop__lookup', { order: 7 }])
    shop.script((reply) => lookUp(reply.delta({ reasoning_content: 'Hm.' })), says('It shipped.'), lookUp, says('Yes.'))
    const agent = open()
    const events = await ask(agent, 'Where is it?', { context: [{ description: 'Page', value: 'Orders' }] })
    expect(agent.messages.slice(1)).toMatchObject([
      { role: 'reasoning', content: 'Hm.' },
      { content: 'Looking.', toolCalls: [{ function: { name: 'shop__lookup', arguments: '{"order":7}' } }] },
      { role: 'tool', content: expect.stringContaining('shipped') },
      { role: 'assistant', content: 'It shipped.' },
    ])
    expect(events.find(({ name }) => name === 'citation').value).toMatchObject({ index: 1, title: 'Order 7' })
    expect(events.at(-1)).toMatchObject({ outcome: { type: 'success' }, usage: [{ model: 'mock', totalTokens: 30 }] })
    expect(shop.prompt()[0]).toMatch(/^user: .*\n<context name="Page">\nOrders\n<\/context>/)

    await ask(agent, 'Sure?')
    expect(agent.messages.slice(5).map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant'])
    expect(shop.prompt()).toContain('assistant: It shipped.')
  })

  test('reports a failed answer as RUN_ERROR, and rejects on a refusal', async () => {
    shop.script(fails)
    const onRunErrorEvent = vi.fn()
    const agent = open()
    agent.subscribe({ onRunErrorEvent })
    const events = await ask(agent, 'Hi')
    const { error } = await shop.user.get(`/v1/answers/${events[1].value.answerId}`)
    expect(events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: error.code, message: error.message })
    expect(onRunErrorEvent).toHaveBeenCalledOnce()

    const refused = ask(agent, 'Again', { forwardedProps: { model: 'other' } })
    await expect(refused).rejects.toMatchObject({ status: 400, payload: { code: 'unknown_model' } })
  })

  test('turns approvals into interrupts, and goes on after them', async () => {
    shop.script(calls('One moment.', refund(1), refund(2), refund(3)), calls('And', refund(4)), says('Done.'))
    const agent = open()
    await ask(agent, 'Refund')
    const [first, second, third] = agent.pendingInterrupts.map(({ id }) => id)
    await run(agent, {
      resume: [
        { interruptId: first, status: 'resolved', payload: { approved: true } },
        { interruptId: second, status: 'resolved', payload: { approved: false } },
        { interruptId: third, status: 'cancelled' },
      ],
    })
    await run(agent, { resume: [{ interruptId: agent.pendingInterrupts[0].id, status: 'resolved' }] })
    expect(shop.mcp.calls.map(({ input }) => input.order)).toEqual([1, 4])
    expect(agent.messages.filter(({ role }) => role === 'tool')).toHaveLength(4)
    expect(lines(agent).filter((line) => line.startsWith('assistant'))).toEqual([
      'assistant: One moment.',
      'assistant: And',
      'assistant: Done.',
    ])
  })

  test('takes an approval after the API has restarted', async () => {
    shop.script(calls('Wait.', refund(1)), says('Done.'))
    const agent = open()
    await ask(agent, 'Refund')
    await shop.stack.restartApi()
    await expect.poll(async () => (await shop.user.send('GET', '/v1/models')).status).toBe(200)
    await run(agent, { resume: [{ interruptId: agent.pendingInterrupts[0].id, status: 'resolved' }] })
    expect(lines(agent)).toEqual(['user: Refund', 'assistant: Wait.', 'tool: refunded 1', 'assistant: Done.'])
  })

  test('refuses changed arguments, and lets the user ask on past an interrupt', async () => {
    shop.script(calls('Wait.', refund(1)))
    const agent = open()
    await ask(agent, 'Refund')
    const interruptId = agent.pendingInterrupts[0].id
    const edited = { interruptId, status: 'resolved', payload: { approved: true, editedArgs: { order: 2 } } }
    await expect(run(agent, { resume: [edited] })).rejects.toThrow('editedArgs')

    await ask(agent, 'Never mind', { resume: [{ interruptId, status: 'cancelled' }] })
    expect([lines(agent).at(-1), shop.mcp.calls]).toEqual(['assistant: Re: Never mind', []])
  })

  test('repeats a cut run with no second model call and no text doubled', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const agent = open()
    const cut = ask(agent, 'Go', { runId: 'run' })
    await expect.poll(() => lines(agent).at(-1)).toBe('assistant: First')
    agent.abortRun()
    await cut
    rest.open()
    await run(agent, { runId: 'run' })
    expect([lines(agent), shop.requests.length]).toEqual([['user: Go', 'assistant: First second'], 1])

    agent.setMessages(agent.messages.slice(0, 1))
    await run(agent)
    expect(lines(agent)).toEqual(['user: Go', 'assistant: Re: Go'])
  })

  test('ends as cancelled when it is stopped through the native route', async () => {
    shop.script(hangsAfter('Long'))
    const [agent, events] = [open(), []]
    const running = ask(agent, 'Go', {}, events)
    await expect.poll(() => lines(agent).at(-1)).toBe('assistant: Long')
    await shop.user.send('POST', `/v1/answers/${events[1].value.answerId}/stop`)
    expect((await running).at(-1).outcome).toEqual({ type: 'cancelled' })
  })

  test("leaves a frontend call to the app, beside the server's calls, and shows the model the state", async () => {
    shop.script(calls('', ['paint', { color: 'red' }]), calls('And', ['paint', {}], refund(1)), says('Done.'))
    const tools = [{ name: 'paint', description: 'Paints the page', parameters: { type: 'object' } }]
    const agent = open()
    const lastCall = () => agent.messages.flatMap(({ toolCalls = [] }) => toolCalls).at(-1)
    const answer = (more) => agent.addMessage({ id: randomUUID(), role: 'tool', toolCallId: lastCall().id, ...more })
    agent.setState({ color: 'blue' })
    expect((await ask(agent, 'Paint it', { tools })).at(-1).outcome).toEqual({ type: 'success' })
    expect(shop.prompt()[0]).toMatch(/^user: .*\n<context .*>\n\{"color":"blue"\}\n/)
    expect(lastCall().function).toEqual({ name: 'paint', arguments: '{"color":"red"}' })

    answer({ content: 'painted' })
    await run(agent, { tools })
    answer({ content: '', error: 'no color' })
    await run(agent, { tools, resume: [{ interruptId: agent.pendingInterrupts[0].id, status: 'resolved' }] })
    const results = ['tool: painted', 'tool: no color', 'tool: refunded 1']
    expect(shop.prompt().filter((line) => line.startsWith('tool'))).toEqual(results)
    expect(lines(agent).toSorted()).toEqual(
      [
        'user: Paint it',
        'assistant: ',
        'tool: painted',
        'assistant: And',
        'tool: ',
        'tool: refunded 1',
        'assistant: Done.',
      ].sort(),
    )
    expect(agent.state).toEqual({ color: 'blue' })
  })

  test('keeps a result that comes only with the next question, and checks structured output', async () => {
    shop.script(calls('', ['paint', {}]), says('{}'))
    const agent = open()
    await ask(agent, 'Paint it', { tools: [{ name: 'paint', description: 'Paints the page' }] })
    const [{ id: toolCallId }] = agent.messages.at(-1).toolCalls
    agent.addMessage({ id: randomUUID(), role: 'tool', toolCallId, content: 'painted' })
    const events = await ask(agent, 'List', {
      forwardedProps: { responseFormat: { name: 'list', schema: { type: 'array' } } },
    })
    expect(shop.prompt()).toContain('tool: painted')
    expect(events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'invalid_output' })
  })

  test('passes an image to the model', async () => {
    await ask(open(), [{ type: 'image', source: { type: 'data', value: PNG, mimeType: 'image/png' } }])
    expect(shop.requests[0].body.messages.at(-1).content).toMatchObject([
      { image_url: { url: `data:image/png;base64,${PNG}` } },
    ])
  })
})
