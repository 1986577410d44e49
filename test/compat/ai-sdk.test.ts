import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  validateUIMessages,
} from 'ai'
import { expect, test, vi } from 'vitest'
import { describeEachStore } from '../support/stores.ts'
import { calls, fails, gate, hangsAfter, holds, PNG, says, useShop } from './support.ts'

/** What `useChat` wraps, with plain state in place of React's. */
class Chat extends AbstractChat {
  constructor({ messages = [], ...options }) {
    const state = {
      status: 'ready',
      messages,
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
      snapshot: structuredClone.bind(globalThis),
    }
    super({ state, sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses, ...options })
  }

  get texts() {
    return this.lastMessage.parts.filter(({ type }) => type === 'text').map(({ text }) => text)
  }

  get tools() {
    return this.lastMessage.parts.filter(({ type }) => type === 'dynamic-tool')
  }

  async finished() {
    await expect.poll(() => this.status === 'ready' && this.lastMessage.metadata?.reason).toBeTruthy()
  }
}

describeEachStore('the AI SDK', (start) => {
  const shop = useShop(start)
  const PATH = '/v1/ai-sdk/chat'
  const open = ({ token = shop.user.token, body, ...options } = {}) => {
    const headers = { authorization: `Bearer ${token}` }
    const transport = new DefaultChatTransport({ api: shop.stack.url + PATH, headers, body })
    return new Chat({ id: 'a chat/1', transport, ...options })
  }
  const post = async (body) => (await shop.user.fetch('POST', PATH, { id: 'a chat/1', ...body })).text()
  const message = (id, text, role = 'user') => ({ id, role, parts: [{ type: 'text', text }] })
  const history = () => shop.user.get(`${PATH}/a%20chat%2F1/messages`)
  const refund = (order) => ['shop__refund', { order }]

  test('holds a conversation with reasoning, a tool call and a source', async () => {
    const lookUp = calls('Looking.', ['shop__lookup', { order: 7 }])
    shop.script((reply) => lookUp(reply.delta({ reasoning_content: 'Hm.' })), says('It "shipped"\n[1].'))
    const chat = open()
    await chat.sendMessage({ text: 'Where is it?' })
    expect(chat.error).toBeUndefined()
    expect(chat.lastMessage.parts).toMatchObject([
      { type: 'step-start' },
      { type: 'reasoning', text: 'Hm.', state: 'done' },
      { type: 'text', text: 'Looking.', state: 'done' },
      { toolName: 'shop__lookup', input: { order: 7 }, output: expect.stringContaining('shipped') },
      { type: 'source-url', sourceId: '1', url: 'https://shop.example/orders/7' },
      { type: 'step-start' },
      { type: 'text', text: 'It "shipped"\n[1].', state: 'done' },
    ])
    expect(chat.lastMessage.metadata).toMatchObject({ answerId: chat.lastMessage.id, usage: { inputTokens: 20 } })

    await chat.sendMessage({ text: 'Thanks' })
    expect(chat.texts).toEqual(['Re: Thanks'])
    expect(shop.prompt().map((line) => line.split(':')[0])).toEqual(['user', 'assistant', 'tool', 'assistant', 'user'])
  })

  test('reports a failed answer and a refusal as errors', async () => {
    shop.script(fails)
    const chat = open()
    await chat.sendMessage({ text: 'Hi' })
    const stored = await shop.user.get(`/v1/answers/${chat.lastMessage.id}`)
    expect([chat.status, chat.error.message, chat.texts]).toEqual(['error', stored.error.message, ['Half']])

    const refused = open({ body: { model: 'other' } })
    await refused.sendMessage({ text: 'Hi' })
    expect(refused.error.message).toBe('model must be one of those offered: mock (unknown_model)')
  })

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

  test('edits and regenerates on branches of one session', async () => {
    const chat = open()
    await chat.sendMessage({ text: 'A' })
    await chat.sendMessage({ text: 'B' })
    const firstBranch = structuredClone(chat.messages)
    await chat.regenerate()
    await chat.regenerate()
    await chat.sendMessage({ text: 'C', messageId: chat.messages[2].id })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: C'])
    chat.messages = [message(chat.messages[0].id, 'D')]
    await chat.regenerate()
    expect(shop.prompt()).toEqual(['user: D'])

    chat.messages = firstBranch
    await chat.sendMessage({ text: 'E' })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: B', 'assistant: Re: B', 'user: E'])
    const { questions } = await shop.user.get(`/v1/sessions/${chat.lastMessage.metadata.sessionId}`)
    expect(questions.map((one) => one.message + one.answers.length)).toEqual(['A1', 'B3', 'C1', 'D1', 'E1'])
  })

  test('asks a repeated request once, and prefers stored history', async () => {
    const body = { messages: [message('1', 'A')] }
    const replies = [...(await Promise.all([post(body), post(body)])), await post(body)]
    for (const reply of replies) expect(reply).toContain('"finishReason":"stop"')
    expect(shop.requests).toHaveLength(1)

    await post({ messages: [message('1', 'changed'), message('x', 'made up', 'assistant'), message('2', 'B')] })
    await post({ message: message('3', 'C') })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: B', 'assistant: Re: B', 'user: C'])
  })

  test('keeps the turns that a chat had before it came here', async () => {
    const chat = open({ messages: [message('1', 'Old'), message('2', 'Older answer', 'assistant')] })
    await chat.sendMessage({ text: 'A' })
    await chat.sendMessage({ text: 'B' })
    expect(shop.prompt()).toEqual(['user: Old', 'assistant: Older answer', 'user: A', 'assistant: Re: A', 'user: B'])
  })

  test('resumes a running answer with no text doubled', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    void chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    await chat.stop()

    const reloaded = open({ messages: structuredClone(chat.messages) })
    const resumed = reloaded.resumeStream()
    await expect.poll(() => reloaded.status).toBe('streaming')
    rest.open()
    await resumed
    expect([reloaded.messages.length, reloaded.texts, shop.requests.length]).toEqual([2, ['First second'], 1])
    expect((await shop.user.fetch('GET', `${PATH}/another/stream`)).status).toBe(204)
  })

  test('resumes to the whole answer, though it ended meanwhile', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    void chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    await chat.stop()
    expect(await history()).toMatchObject([{ role: 'user' }])
    rest.open()
    await (await shop.user.follow(chat.lastMessage.id)).closed

    for (const messages of [chat.messages, await history()]) {
      const reloaded = open({ messages })
      await reloaded.resumeStream()
      expect([reloaded.messages.length, reloaded.texts]).toEqual([2, ['First second']])
    }
  })

  test("gives a chat's current branch back, fit to go on from", async () => {
    expect(await history()).toEqual([])
    shop.script(calls('Looking.', ['shop__lookup', { order: 7 }]), says('Shipped.'))
    const chat = open({ messages: [message('1', 'Old'), message('2', 'Older answer', 'assistant')] })
    const file = { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}`, filename: 'f' }
    await chat.sendMessage({ text: 'A', files: [file] })
    await chat.sendMessage({ text: 'B' })
    await chat.sendMessage({ text: 'C', messageId: chat.messages[4].id })

    const messages = await validateUIMessages({ messages: await history() })
    const shown = ({ role, parts }) => [
      role,
      parts.flatMap(({ text, output, url }) => text ?? output ?? url ?? []).sort(),
    ]
    expect(messages.map(shown)).toEqual(chat.messages.map(shown))
    await open({ messages }).sendMessage({ text: 'D' })
    expect(shop.prompt().slice(-4)).toEqual(['assistant: Shipped.', 'user: C', 'assistant: Re: C', 'user: D'])
    expect(shop.prompt()[0]).toBe('user: Old')
    expect(await (await shop.stack.user({ sub: 'a stranger' })).get(`${PATH}/a%20chat%2F1/messages`)).toEqual([])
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

  test('takes structured output', async () => {
    shop.script(says('[]'), says('{}'))
    const chat = open({ body: { responseFormat: { name: 'list', schema: { type: 'array' } } } })
    await chat.sendMessage({ text: 'A' })
    expect([chat.error, chat.texts]).toEqual([undefined, ['[]']])
    await chat.sendMessage({ text: 'B' })
    expect(chat.error.message).toContain('must be array')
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

  test('gives the model what the screen shows when the first message is edited under a new id', async () => {
    await post({ messages: [message('1', 'A')] })
    await post({ messages: [message('2', 'B')] })
    expect(shop.prompt()).toEqual(['user: B'])
  })

  test('leaves the running answer alone when the next question is refused', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    const sent = chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    expect(await post({ message: message('2', 'B'), model: 'other' })).toContain('unknown_model')
    rest.open()
    await sent
    expect(chat.texts).toEqual(['First second'])
  })

  test.each([
    ['the next question', {}],
    ['hanging up, with stopOnDisconnect', { stopOnDisconnect: true }],
  ])('stop() takes effect at %s', async (_name, body) => {
    shop.script(hangsAfter('Long'))
    const chat = open({ body })
    void chat.sendMessage({ text: 'A' })
    await expect.poll(() => chat.texts).toEqual(['Long'])
    await chat.stop()
    if (body.stopOnDisconnect) await expect.poll(() => shop.requests[0].closed).toBe(true)
    await chat.sendMessage({ text: 'B' })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Long', 'user: B'])
    expect(await shop.user.get(`/v1/answers/${chat.messages[1].id}`)).toMatchObject({ reason: 'cancelled' })
  })

  test('passes files to the model, and a refused one does not spoil the chat', async () => {
    const chat = open()
    const file = (mediaType, url) => ({ type: 'file', mediaType, url, filename: 'f' })
    await chat.sendMessage({ text: 'See', files: [file('image/png', `${shop.stack.provider.url}/a.png`)] })
    expect(chat.error.message).toContain('data: URL')

    const image = `data:image/png;base64,${PNG}`
    await chat.sendMessage({
      files: [file('image/png', image), file('text/plain', `data:text/plain;base64,${btoa('hi')}`)],
    })
    expect(shop.requests.at(-1).body.messages.at(-1).content).toMatchObject([
      { text: expect.stringContaining('<file name="f">\nhi\n</file>') },
      { image_url: { url: image } },
    ])
    expect((await shop.user.get('/v1/sessions?limit=1')).sessions).toMatchObject([{ title: 'f' }])
  })
})
