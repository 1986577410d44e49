import { lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { expect, test, vi } from 'vitest'
import { calls, gate, says } from '../support.ts'
import { chatIn } from './chat.ts'

export function testCalls(shop) {
  const { open, history } = chatIn(shop)
  const refund = (order) => ['shop__refund', { order }]

  test('ends the response when only approvals are left, and goes on from there', async () => {
    shop.lookupMayEnd = gate()
    shop.script(calls('One moment.', refund(1), ['shop__lookup', {}], refund(2)), says('All done.'))
    const chat = open({ body: { stopOnDisconnect: true } })
    const sent = chat.sendMessage({ text: 'Refund both' })
    await expect.poll(() => chat.tools).toHaveLength(3)
    shop.lookupMayEnd.open()
    await sent
    expect(chat.tools.map(({ state }) => state)).toEqual([
      'approval-requested',
      'output-available',
      'approval-requested',
    ])

    const [first, , second] = chat.tools
    first.input = { order: 999 }
    await chat.addToolApprovalResponse({ id: first.approval.id, approved: true })
    await chat.addToolApprovalResponse({ id: second.approval.id, approved: false })
    await chat.finished()
    expect(chat.messages).toHaveLength(2)
    expect(chat.texts).toEqual(['One moment.', 'All done.'])
    expect(chat.tools.map(({ state }) => state)).toEqual(['output-available', 'output-available', 'output-denied'])
    expect(shop.mcp.calls.filter(({ name }) => name === 'refund')).toMatchObject([{ input: { order: 1 } }])
  })

  test('takes decisions one at a time', async () => {
    shop.script(calls('Wait.', refund(1), refund(2)), says('Done.'))
    const chat = open({ sendAutomaticallyWhen: undefined })
    await chat.sendMessage({ text: 'Refund both' })
    for (const index of [1, 0]) {
      expect(chat.tools[0].state).toBe('approval-requested')
      await chat.addToolApprovalResponse({ id: chat.tools[index].approval.id, approved: true })
      await chat.sendMessage()
    }
    expect(chat.texts).toEqual(['Wait.', 'Done.'])
    expect(chat.tools.map(({ output }) => output)).toEqual(['refunded 1', 'refunded 2'])
  })

  test('shows what became of a call that was decided through the native route', async () => {
    shop.script(calls('Wait.', refund(1)), says('Refunded.'))
    const chat = open()
    await chat.sendMessage({ text: 'Refund' })
    const [{ toolCallId: callId, approval }] = chat.tools
    await shop.user.send('POST', `/v1/answers/${chat.lastMessage.id}/approvals`, { callId, approve: true })
    await (await shop.user.follow(chat.lastMessage.id)).closed

    await chat.addToolApprovalResponse({ id: approval.id, approved: false })
    await chat.finished()
    expect([chat.texts, chat.tools[0].output]).toEqual([['Wait.', 'Refunded.'], 'refunded 1'])
  })

  test("keeps one caller's chat and approvals from another", async () => {
    shop.script(calls('Wait.', refund(1)))
    const chat = open()
    await chat.sendMessage({ text: 'Refund' })
    const { token } = await shop.stack.user({ sub: 'someone else' })
    const other = open({ token })
    await other.resumeStream()
    expect(other.messages).toEqual([])
    await other.sendMessage({ text: 'Hello' })
    expect(shop.prompt()).toEqual(['user: Hello'])

    const copy = open({ token, messages: structuredClone(chat.messages) })
    await copy.addToolApprovalResponse({ id: chat.tools[0].approval.id, approved: true })
    await expect.poll(() => copy.error?.message).toContain('not_found')
    expect(shop.mcp.calls).toEqual([])
  })

  test("runs the page's own tools once, beside the server's", async () => {
    const step = calls('Wait.', ['where', { precise: true }], ['shop__lookup', {}], ['camera', {}])
    shop.script(step, calls('', ['where', {}]), says('In Ghent.'))
    const ran = []
    const options = {
      body: { tools: [{ name: 'where', description: 'The place' }, { name: 'camera' }] },
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
      onToolCall({ toolCall: { toolName: tool, toolCallId, input } }) {
        ran.push([tool, input])
        const outcome = tool === 'where' ? { output: { city: 'Ghent' } } : { state: 'output-error', errorText: 'None' }
        void chat.addToolOutput({ tool, toolCallId, ...outcome })
      },
    }
    const chat = open(options)
    await chat.sendMessage({ text: 'Where am I?' })
    await chat.finished()
    expect([chat.messages.length, chat.texts]).toEqual([2, ['Wait.', 'In Ghent.']])
    expect(shop.prompt().filter((line) => line.startsWith('tool'))).toEqual([
      'tool: {"city":"Ghent"}',
      expect.stringContaining('shipped'),
      'tool: None',
      'tool: {"city":"Ghent"}',
    ])

    const [replayed, reloaded] = [open(options), open({ ...options, messages: await history() })]
    await replayed.resumeStream()
    for (const { lastMessage } of [chat, replayed, reloaded]) {
      expect(lastMessage.parts.filter(({ type }) => type.startsWith('tool-'))).toMatchObject([
        { type: 'tool-where', output: { city: 'Ghent' } },
        { type: 'tool-camera', errorText: 'None' },
        { type: 'tool-where', output: { city: 'Ghent' } },
      ])
    }
    expect([ran, shop.requests.length]).toEqual([
      [
        ['where', { precise: true }],
        ['camera', {}],
        ['where', {}],
      ],
      3,
    ])
  })

  test('keeps an output that comes only with the next question', async () => {
    shop.script(calls('', ['where', {}], ['camera', {}]))
    const chat = open({ body: { tools: { where: {}, camera: {} } } })
    await chat.sendMessage({ text: 'Where am I?' })
    await chat.addToolOutput({ tool: 'where', toolCallId: chat.lastMessage.parts[1].toolCallId, output: 'Ghent' })
    await chat.sendMessage({ text: 'And?' })
    expect(shop.prompt().slice(2, 4)).toEqual(['tool: Ghent', expect.stringContaining('no result')])
    expect(shop.requests).toHaveLength(2)
  })

  test('does not send its output again and again to an answer that was stopped', async () => {
    shop.script(calls('', ['where', {}]))
    const onFinish = vi.fn()
    const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls
    const chat = open({ body: { tools: { where: {} } }, sendAutomaticallyWhen, onFinish })
    await chat.sendMessage({ text: 'Where am I?' })
    await shop.user.send('POST', `/v1/answers/${chat.lastMessage.id}/stop`)
    await chat.addToolOutput({ tool: 'where', toolCallId: chat.lastMessage.parts.at(-1).toolCallId, output: 'Ghent' })
    await chat.finished()
    expect([sendAutomaticallyWhen(chat), onFinish.mock.calls.length]).toEqual([false, 2])
  })
}
