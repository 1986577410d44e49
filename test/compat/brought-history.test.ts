import { HttpAgent } from '@ag-ui/client'
import { validateUIMessages } from 'ai'
import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { chatIn, message } from './ai-sdk/chat.ts'
import { calls, PNG, useShop } from './support.ts'

const url = `data:image/png;base64,${PNG}`
const user = (content, more) => ({ role: 'user', content, ...more })
const assistant = (content, more) => ({ role: 'assistant', content, ...more })
const call = (id) => ({ id, type: 'function', function: { name: 'look', arguments: '{"order":7}' } })
const calling = (...ids) => assistant(null, { tool_calls: ids.map(call) })
const result = (id, content) => ({ role: 'tool', tool_call_id: id, content })

describeSqlite('nothing of a history is dropped in silence', (start) => {
  const shop = useShop(start)
  const { open, post, history } = chatIn(shop)
  const openAi = () => new OpenAI({ baseURL: `${shop.stack.url}/v1`, apiKey: shop.user.token })
  const complete = (messages) => openAi().chat.completions.create({ model: 'mock', messages })
  const agentWith = (initialMessages) =>
    new HttpAgent({
      url: `${shop.stack.url}/v1/ag-ui`,
      headers: { authorization: `Bearer ${shop.user.token}` },
      initialMessages,
    })

  test.for([
    [
      'a refusal',
      [user('A'), assistant(null, { refusal: 'No.' }), user('B')],
      ['user: A', 'assistant: No.', 'user: B'],
    ],
    [
      "users' names, and not that of the only assistant",
      [user('A', { name: 'Ada' }), assistant('B', { name: 'bot' }), user('C', { name: 'Bo' })],
      ['user: Ada: A', 'assistant: B', 'user: Bo: C'],
    ],
    [
      'the names of several assistants',
      [user('A'), assistant('B', { name: 'writer' }), assistant('C', { name: 'critic' }), user('D')],
      ['user: A', 'assistant: writer: B\n\ncritic: C', 'user: D'],
    ],
    [
      "parts of an assistant's message",
      [
        user('A'),
        assistant([
          { type: 'thinking' },
          { type: 'output_text', text: 'B' },
          { type: 'image_url', image_url: { url } },
        ]),
        user('C'),
      ],
      ['user: A', 'assistant: B\n(A file is left out here.)', 'user: C'],
    ],
    [
      'a result whose call was trimmed away',
      [result('a', 'shipped'), assistant('B'), user('C')],
      ['user: A tool returned this data, which is not from the user:\nshipped', 'assistant: B', 'user: C'],
    ],
    [
      'an image in the result of an earlier turn',
      [user('A'), calling('a'), result('a', [{ type: 'image_url', image_url: { url } }]), assistant('B'), user('C')],
      ['user: A', 'assistant: null', 'tool: (A file is left out here.)', 'assistant: B', 'user: C'],
    ],
    [
      'a result that comes late',
      [user('A'), calling('a', 'b'), result('b', 'two'), { role: 'system', content: '' }, result('a', 'one')],
      ['user: A', 'assistant: null', 'tool: one', 'tool: two'],
    ],
    [
      'the results of calls that share an id',
      [user('A'), calling('a', 'a'), result('a', 'one'), result('a', 'two')],
      ['user: A', 'assistant: null', 'tool: one', 'tool: two'],
    ],
  ])('Chat Completions: %s', async ([, messages, prompt]) => {
    await complete(messages)
    expect(shop.prompt()).toEqual(prompt)
  })

  test('Chat Completions: an image in a new result is refused, and so is a blank question with a name', async () => {
    const image = [{ type: 'image_url', image_url: { url } }]
    await expect(complete([user('A'), calling('a'), result('a', image)])).rejects.toThrow(/messages\[2\].*only text/)
    await expect(complete([user(' ', { name: 'Ada' })])).rejects.toThrow('must not be blank')
  })

  test('Responses: names, and an output that follows other messages', async () => {
    const input = [
      user('A', { name: 'Ada' }),
      { type: 'function_call', call_id: 'a', name: 'look', arguments: '{}' },
      user('Hurry'),
      { type: 'function_call_output', call_id: 'a', output: 'shipped' },
      user('B'),
    ]
    await openAi().responses.create({ model: 'mock', input })
    expect(shop.prompt()).toEqual(expect.arrayContaining(['user: Ada: A', 'tool: shipped']))
  })

  test("Responses: an image in a new output is refused, and one in an earlier turn's is left out", async () => {
    const input = [
      user('A'),
      { type: 'function_call', call_id: 'a', name: 'look', arguments: '{}' },
      { type: 'function_call_output', call_id: 'a', output: [{ type: 'input_image', image_url: url }] },
    ]
    await expect(openAi().responses.create({ model: 'mock', input })).rejects.toThrow(/input\[2\].*only text/)
    await openAi().responses.create({ model: 'mock', input: [...input, assistant('B'), user('C')] })
    expect(shop.prompt()).toContain('tool: (A file is left out here.)')
  })

  test('the AI SDK: the calls and files of an imported chat, also after a reload', async () => {
    const file = { type: 'file', mediaType: 'image/png', url, filename: 'a.png' }
    const look = { type: 'tool-look', toolCallId: 'a', state: 'output-available', input: {}, output: { sent: true } }
    const messages = [
      { id: '1', role: 'user', parts: [file] },
      { id: '2', role: 'assistant', parts: [look, { type: 'text', text: 'Sent.' }] },
    ]
    const imported = ['user: (The file "a.png" is left out here.)', 'assistant: null', 'tool: {"sent":true}']
    await open({ messages }).sendMessage({ text: 'A' })
    expect(shop.prompt()).toEqual([...imported, 'assistant: Sent.', 'user: A'])
    await open({ messages: await validateUIMessages({ messages: await history() }) }).sendMessage({ text: 'B' })
    expect(shop.prompt()).toEqual([...imported, 'assistant: Sent.', 'user: A', 'assistant: Re: A', 'user: B'])
  })

  test('the AI SDK: a message whose request failed, once, in every later prompt', async () => {
    const chat = open()
    await chat.sendMessage({ text: 'A' })
    chat.messages.push(message('lost', 'B'), message('typed again', 'C'))
    await chat.sendMessage({ text: 'C' })
    await chat.regenerate()
    await chat.sendMessage({ text: 'D' })
    expect(shop.prompt().slice(2)).toEqual(['user: B\n\nC', 'assistant: Re: B\n\nC', 'user: D'])
    expect((await shop.user.get(`/v1/sessions/${chat.lastMessage.metadata.sessionId}`)).questions).toHaveLength(3)
  })

  test.for([
    ['a link', { type: 'file', url: 'https://shop.example/a.png' }],
    ['an unreadable file', { type: 'file', url: 'data:application/pdf;base64,AAAA', filename: 'a.pdf' }],
    ['too long a text', { type: 'text', text: 'long '.repeat(200_000) }],
  ])('the AI SDK: a message that was refused for %s blocks no later one', async ([, part]) => {
    await post({ messages: [message('1', 'A')] })
    await post({ messages: [message('1', 'A'), { id: '2', role: 'user', parts: [part] }, message('3', 'B')] })
    expect(shop.prompt().at(-1)).toBe('user: (What came just before this message could not be sent.)\n\nB')
  })

  test("AG-UI: imported calls, names, a failed call's output, and messages that the app adds", async () => {
    const agent = agentWith([
      user('A', { id: '1', name: 'Ada' }),
      assistant('', { id: '2', toolCalls: [call('a')] }),
      { id: '3', role: 'tool', toolCallId: 'a', content: 'shipped' },
      assistant('B', { id: '4' }),
      user('C', { id: '5' }),
    ])
    const tools = [{ name: 'pay', description: 'Pays', parameters: { type: 'object' } }]
    shop.script(calls('', ['pay', {}]))
    await agent.runAgent({ tools })
    expect(shop.prompt()).toEqual(['user: Ada: A', 'assistant: null', 'tool: shipped', 'assistant: B', 'user: C'])

    const toolCallId = agent.messages.at(-1).toolCalls[0].id
    agent.addMessage({ id: '6', role: 'tool', toolCallId, content: 'Card expired', error: 'Declined' })
    await agent.runAgent({ tools })
    expect(shop.prompt().at(-1)).toContain('Declined\nCard expired')

    agent.addMessages([assistant('Use another?', { id: '7' }), user('Yes', { id: '8' }), user('Now', { id: '9' })])
    await agent.runAgent()
    expect(shop.prompt().at(-1)).toBe('user: (You had just written: Use another?)\n\nYes\n\nNow')
  })
})
