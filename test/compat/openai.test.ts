import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { calls, fails, hangsAfter, PNG, says, useShop } from './support.ts'

const question = { model: 'mock', messages: [{ role: 'user', content: 'Hi' }] }
const clientAt = (url, apiKey) => new OpenAI({ baseURL: `${url}/v1`, apiKey })

describeSqlite('Chat Completions', (start) => {
  const shop = useShop(start)
  const client = () => clientAt(shop.stack.url, shop.user.token)
  const create = (more, options) => client().chat.completions.create({ ...question, ...more }, options)

  test('lists models', async () => {
    expect((await client().models.list()).data).toMatchObject([{ id: 'mock' }])
    expect(await client().models.retrieve('mock')).toEqual((await client().models.list()).data[0])
    await expect(client().models.retrieve('other/model')).rejects.toMatchObject({ status: 404 })
  })

  test.each([
    [
      'streamed',
      (more) =>
        client()
          .chat.completions.stream({ ...question, ...more })
          .finalChatCompletion(),
    ],
    ['whole', create],
  ])('holds a conversation with a tool call, %s', async (_name, complete) => {
    shop.script(calls('Looking.', ['shop__lookup', {}]), says('It "shipped"\n[1].'))
    const completion = await complete({ stream_options: { include_usage: true } })
    expect(completion).toMatchObject({
      choices: [{ message: { role: 'assistant', content: 'Looking.\n\nIt "shipped"\n[1].' }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30 },
      millrace: { citations: [{ index: 1, title: 'Order 7' }] },
    })
    expect(shop.requests[0].body.tools.map((tool) => tool.function.name)).toEqual(['shop__lookup'])
    const stored = await shop.user.get(`/v1/answers/${completion.id.replace('chatcmpl-', '')}`)
    expect(stored.text).toBe('Looking.It "shipped"\n[1].')

    await complete({ messages: [...question.messages, completion.choices[0].message, { role: 'user', content: 'Ta' }] })
    expect(shop.prompt()).toEqual(['user: Hi', `assistant: ${completion.choices[0].message.content}`, 'user: Ta'])
  })

  test.each([
    ['', 'Found.'],
    ['Looking.\n', 'Found.'],
    ['Looking.', '\nFound.'],
  ])('adds no break between %j and %j', async (before, after) => {
    shop.script(calls(before, ['shop__lookup', {}]), says(after))
    expect((await create()).choices[0].message.content).toBe(before + after)
  })

  test('gives the model the messages and the sampling of the request', async () => {
    const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } }
    const call = { id: 'c1', type: 'function', function: { name: 'f', arguments: '{}' } }
    const messages = [
      { role: 'developer', content: 'Be brief' },
      { role: 'user', content: [{ type: 'text', text: 'See' }, image] },
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: 'c1', content: 'result' },
      { role: 'assistant', content: '' },
      { role: 'assistant', content: 'Seen' },
      { role: 'user', content: [image] },
    ]
    await create({ messages, temperature: 0, top_p: 0.5, max_tokens: 50 })
    const { body } = shop.requests[0]
    expect(body).toMatchObject({ temperature: 0, top_p: 0.5 })
    expect(body.max_tokens ?? body.max_completion_tokens).toBe(50)
    expect(body.messages).toMatchObject([
      { role: 'system', content: expect.stringMatching(/^Be brief\n\nToday is/) },
      messages[1],
      { tool_calls: [{ function: call.function }] },
      { role: 'tool', content: 'result' },
      ...messages.slice(5),
    ])
  })

  test('passes the options of the request on, and forces a tool only once', async () => {
    shop.script(calls('', ['shop__lookup', {}]), says('Found.'))
    const options = { stop: ['END'], seed: 0, presence_penalty: 0.5, frequency_penalty: -1, reasoning_effort: 'low' }
    const forced = { type: 'function', function: { name: 'shop__lookup' } }
    await create({ ...options, tool_choice: forced })
    expect(shop.requests.map(({ body }) => body)).toMatchObject([{ ...options, tool_choice: forced }, options])
    expect(shop.requests[1].body.tool_choice).toBeUndefined()
  })

  test('offers no tool under tool_choice "none"', async () => {
    shop.script(calls('', ['shop__lookup', {}], ['mine', {}]), says('No tools.'))
    const completion = await create({ tool_choice: 'none', tools: [{ type: 'function', function: { name: 'mine' } }] })
    expect(completion.choices[0].message).not.toHaveProperty('tool_calls')
    expect([shop.requests[0].body.tools, shop.mcp.calls]).toEqual([undefined, []])
  })

  test('keeps its sessions out of the list and the change feed, but not out of reach', async () => {
    const feed = await shop.user.stream('GET', '/v1/events')
    const { sessionId, answerId } = (await create()).millrace
    await shop.user.ask({ message: 'More', sessionId })
    await shop.user.send('POST', `/v1/answers/${answerId}/feedback`, { rating: 'up' })
    expect((await shop.user.get('/v1/sessions')).sessions).toEqual([])
    expect((await shop.user.get('/v1/sessions?unlisted=true')).sessions).toMatchObject([{ sessionId }])
    expect((await shop.user.get('/v1/me/export')).sessions).toMatchObject([{ sessionId }])
    await shop.user.send('DELETE', '/v1/me')
    expect((await shop.user.send('GET', `/v1/sessions/${sessionId}`)).status).toBe(404)

    const { ids } = await shop.user.ask('Listed')
    await feed.until(({ raw }) => raw.includes(ids.sessionId))
    expect(feed.raw).not.toContain(sessionId)
    feed.leave()
  })

  test('gives a regenerated answer the same history', async () => {
    const earlier = [
      { role: 'system', content: 'Be brief' },
      ...question.messages,
      { role: 'assistant', content: 'Yo' },
    ]
    const { millrace } = await create({ messages: [...earlier, { role: 'user', content: 'Again' }] })
    await shop.user.ask({ regenerate: millrace.questionId })
    expect(shop.prompt()).toEqual(['system: Be brief', 'user: Hi', 'assistant: Yo', 'user: Again'])
  })

  test('passes the defaults that apps send', async () => {
    const defaults = { n: 1, frequency_penalty: 0, presence_penalty: 0, tools: [], tool_choice: 'auto', stop: null }
    const completion = await create({ ...defaults, user: 'u', logit_bias: {}, response_format: { type: 'text' } })
    expect(completion.choices[0].message.content).toBe('Re: Hi')
  })

  test.each([
    ['n', 2],
    ['logprobs', true],
    ['tools', [{ type: 'function', function: { name: 'shop__refund' } }]],
    ['tool_choice', { type: 'function', function: { name: 'absent' } }],
    ['response_format', { type: 'json_schema', json_schema: { name: 'a', schema: { type: 'thing' } } }],
    ['messages', [...question.messages, { role: 'tool', tool_call_id: 'unasked', content: 'result' }]],
    ['messages', [...question.messages, { role: 'assistant', content: 'Well,' }]],
  ])('refuses %s by name', async (param, value) => {
    await expect(create({ [param]: value })).rejects.toMatchObject({ status: 400, param, code: 'invalid_request' })
    expect(shop.requests).toEqual([])
  })

  test.each([true, false])('throws on a failed answer, and does not ask again (stream: %s)', async (stream) => {
    shop.script(fails)
    const read = create({ stream }).then((reply) => (stream ? Array.fromAsync(reply) : reply))
    await expect(read).rejects.toMatchObject({ type: 'server_error', code: expect.stringMatching(/^provider_/) })
    expect(shop.requests).toHaveLength(1)
  })

  test.each([true, false])('stops the answer when the client leaves (stream: %s)', async (stream) => {
    shop.script(hangsAfter('Long'))
    const controller = new AbortController()
    const asked = create({ stream }, { signal: controller.signal }).catch(() => {})
    await expect.poll(() => shop.requests).toHaveLength(1)
    controller.abort()
    await asked
    await expect.poll(() => shop.requests[0].closed).toBe(true)
  })

  test('asks once for one Idempotency-Key', async () => {
    const options = { headers: { 'Idempotency-Key': 'key' } }
    expect((await create({}, options)).id).toBe((await create({}, options)).id)
    await expect(create({ temperature: 0 }, options)).rejects.toMatchObject({ status: 422 })
  })

  test("refuses a bad token in OpenAI's shape", async () => {
    const refused = clientAt(shop.stack.api.url, 'wrong').chat.completions.create(question)
    await expect(refused).rejects.toMatchObject({ status: 401, type: 'authentication_error' })
  })
})

describeSqlite('a whole completion that outlasts a heartbeat', (start) => {
  const shop = useShop(start, { limits: { heartbeatSeconds: 0.05 } })

  /** Resolves when the status has left, with the model yet to reply. */
  async function begin() {
    const reply = new Promise((resolve) => shop.script(resolve))
    const completion = clientAt(shop.stack.url, shop.user.token).chat.completions.create(question)
    await completion.asResponse()
    return [{ completion }, await reply]
  }

  test('arrives', async () => {
    const [{ completion }, reply] = await begin()
    says('Late')(reply)
    expect((await completion).choices[0].message.content).toBe('Late')
  })

  test('still fails as a failure', async () => {
    const [{ completion }, reply] = await begin()
    fails(reply)
    await expect(completion).rejects.toThrow()
    expect(shop.requests).toHaveLength(1)
  })
})
