import { once } from 'node:events'
import { get } from 'node:http'
import { json } from 'node:stream/consumers'
import * as fc from 'fast-check'
import OpenAI from 'openai'
import { zodResponsesFunction, zodTextFormat } from 'openai/helpers/zod'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { OPENING, playModel, REST } from '../resilience/support.ts'
import { describeSqlite } from '../support/stores.ts'
import { calls, fails, gate, hangsAfter, holds, PNG, says, useShop } from './support.ts'

const weather = zodResponsesFunction({ name: 'weather', parameters: z.object({ city: z.string() }) })
const image = { type: 'input_image', image_url: `data:image/png;base64,${PNG}` }
const thinks = (thought, then) => (reply) => then(reply.delta({ reasoning_content: thought }))
const textOf = (events) =>
  events.map((event) => (event.type === 'response.output_text.delta' ? event.delta : '')).join('')

describeSqlite('the Responses API', (start) => {
  const shop = useShop(start)
  const api = (token = shop.user.token) =>
    new OpenAI({ baseURL: `${shop.stack.url}/v1`, apiKey: token, maxRetries: 0 }).responses
  const create = (more, options) => api().create({ model: 'mock', input: 'Hi', ...more }, options)
  const sent = () => shop.requests.at(-1).body
  const turns = () => shop.prompt().filter((line) => !line.startsWith('system: '))
  const answerOf = (id) => shop.user.get(`/v1/answers/${id.replace('resp_', '')}`)

  /** Reads up to the first text, and leaves the rest to `iterator`. */
  async function begin(more) {
    const stream = await create({ stream: true, ...more })
    const iterator = stream[Symbol.asyncIterator]()
    const events = []
    while (!textOf(events)) events.push((await iterator.next()).value)
    const rest = () => Array.fromAsync({ [Symbol.asyncIterator]: () => iterator })
    return { id: events[0].response.id, events, rest, leave: () => stream.controller.abort() }
  }

  test.each([
    ['whole', create],
    [
      'streamed',
      (more) =>
        api()
          .stream({ model: 'mock', input: 'Hi', ...more })
          .finalResponse(),
    ],
  ])("gives one message, whatever the server's tools and the reasoning do between its parts, %s", async (_, ask) => {
    shop.script(thinks('Hm.', calls('Looking.', ['shop__lookup', {}])), thinks('Ah.', says('It "shipped" [1].')))
    const { id, ...response } = await ask({ instructions: 'Be brief', metadata: { run: '7' }, temperature: 0.5 })
    const annotations = [{ type: 'url_citation', url: 'https://shop.example/orders/7', start_index: 23, end_index: 26 }]
    const expected = {
      status: 'completed',
      output_text: 'Looking.\n\nIt "shipped" [1].',
      output: [
        { type: 'reasoning', summary: [{ text: 'Hm.' }] },
        { type: 'message', status: 'completed', content: [{ annotations }] },
        { type: 'reasoning', summary: [{ text: 'Ah.' }] },
      ],
      usage: { input_tokens: 20, output_tokens: 10, total_tokens: 30 },
      instructions: 'Be brief',
      metadata: { run: '7' },
      safety_identifier: null,
    }
    expect(response).toMatchObject(expected)
    expect(await api().retrieve(id)).toMatchObject({ ...expected, created_at: response.created_at })
    expect(sent().temperature).toBe(0.5)
    expect(shop.prompt().join()).toContain('Be brief')
    expect((await shop.user.get('/v1/sessions')).sessions).toEqual([])
  })

  test('names and numbers each event, and ends with [DONE]', async () => {
    shop.script(calls('One', ['weather', { city: 'Oslo' }]))
    const { events } = await (
      await shop.user.stream('POST', '/v1/responses', { input: 'Hi', stream: true, tools: [weather] })
    ).closed
    expect(events.pop().data).toBe('[DONE]')
    expect(events.map(({ data }) => [data.type, data.sequence_number])).toEqual(
      events.map(({ type }, at) => [type, at]),
    )
    expect(events.map(({ type }) => type.replace('response.', '')).join(' ')).toBe(
      'created in_progress output_item.added content_part.added output_text.delta output_text.done content_part.done ' +
        'output_item.done output_item.added function_call_arguments.delta function_call_arguments.done output_item.done completed',
    )
  })

  test.each([
    ['previous_response_id', (first, output) => ({ previous_response_id: first.id, input: [output] })],
    ['its own history', (first, output) => ({ input: [{ role: 'user', content: 'Hi' }, ...first.output, output] })],
  ])("runs a client's function beside the server's tool, and goes on by %s", async (_, goOn) => {
    shop.script(calls('Both.', ['shop__lookup', {}], ['weather', { city: 'Oslo' }]), says('Shipped, in rain.'))
    const first = await api().parse({ model: 'mock', input: 'Hi', tools: [weather] })
    const call = first.output.at(-1)
    expect(first.output).toMatchObject([{ type: 'message' }, { name: 'weather', parsed_arguments: { city: 'Oslo' } }])

    const output = { type: 'function_call_output', call_id: call.call_id, output: 'rain' }
    const second = await create({ tools: [weather], ...goOn(first, output) })
    const exchange = ['user: Hi', 'assistant: Both.', expect.stringMatching(/^tool: shipped/), 'tool: rain']
    expect(second.output_text).toBe('Shipped, in rain.')
    expect(turns()).toEqual(exchange)
    expect(shop.mcp.calls).toHaveLength(1)

    await create({ previous_response_id: second.id, input: 'Ta' })
    expect(turns()).toEqual([...exchange, 'assistant: Shipped, in rain.', 'user: Ta'])
  })

  test('goes on from a response with its files but not its instructions, on any number of branches', async () => {
    const file = { type: 'input_file', filename: 'a.txt', file_data: btoa('the file') }
    const content = [{ type: 'input_text', text: 'See' }, image, file]
    shop.script(says('Seen'))
    const first = await create({
      instructions: 'Only once',
      input: [
        { role: 'developer', content: 'For good' },
        { role: 'user', content },
      ],
    })
    const question = sent().messages.at(-1)
    expect(JSON.stringify(question)).toMatch(new RegExp(`the file.*${PNG.slice(0, 10)}|${PNG.slice(0, 10)}.*the file`))

    const [left, right] = await Promise.all(
      ['L', 'R'].map((input) => create({ previous_response_id: first.id, input })),
    )
    expect([left.output_text, right.previous_response_id]).toEqual(['Re: L', first.id])

    await create({ previous_response_id: left.id, input: 'More' })
    expect(sent().messages.at(-5)).toEqual(question)
    expect(turns().slice(1)).toEqual(['assistant: Seen', 'user: L', 'assistant: Re: L', 'user: More'])
    expect(shop.prompt().join()).toContain('For good')
    expect(shop.prompt().join()).not.toContain('Only once')
  })

  test('gives structured output, or an error where it breaks its schema', async () => {
    const request = { model: 'mock', input: 'Hi', text: { format: zodTextFormat(z.object({ n: z.int() }), 'count') } }
    shop.script(says('{"n": 7}'), says('{"n": "seven"}'))
    expect((await api().parse(request)).output_parsed).toEqual({ n: 7 })
    expect(sent().response_format.json_schema.name).toBe('count')
    await expect(api().parse(request)).rejects.toMatchObject({ code: 'invalid_output' })
  })

  test('resumes after any event, with nothing lost or doubled', async () => {
    const sample = await fc.sample(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }), { numRuns: 6, seed: 7 })
    const pieces = ['Hel', ...sample, 'x'.repeat(20_000)]
    const model = Promise.withResolvers()
    shop.script((reply) => model.resolve(reply))
    const stream = await create({ stream: true, background: true })
    const reply = await model.promise
    const live = []
    // Each piece waits for the one before it to arrive, so that the live events are many and small.
    const unsent = [...pieces]
    for await (const event of stream) {
      live.push(event)
      if (event.type !== 'response.in_progress' && event.type !== 'response.output_text.delta') continue
      if (unsent.length > 0) reply.text(unsent.shift())
      else if (textOf(live) === pieces.join('')) reply.finish()
    }
    const { id } = live[0].response
    expect(live.at(-1).response.output[0].content[0].text).toBe(pieces.join(''))

    for (const { sequence_number: last } of live) {
      const sentAgain = await Array.fromAsync(await api().retrieve(id, { stream: true, starting_after: last }))
      const filtered = await Array.fromAsync(api().stream({ response_id: id, starting_after: last }))
      expect(sentAgain).toEqual(live.slice(last + 1))
      expect(textOf(live.slice(0, last + 1)) + textOf(filtered)).toBe(pieces.join(''))
    }
  })

  test('lets a background response outlive its client, and stops any other', async () => {
    const rest = gate()
    shop.script(holds('One', rest, ' two'), hangsAfter('Half'))
    const background = await begin({ background: true, store: false })
    background.leave()
    const plain = await begin()
    plain.leave()
    await expect.poll(async () => (await api().retrieve(plain.id)).status, { timeout: 20_000 }).toBe('cancelled')

    const starting_after = background.events.at(-1).sequence_number
    const resumed = await api().retrieve(background.id, { stream: true, starting_after })
    rest.open()
    expect(textOf(await Array.fromAsync(resumed))).toBe(' two')
    expect(await api().retrieve(background.id)).toMatchObject({ status: 'completed', output_text: 'One two' })
  })

  test('rides out a crash through the relay, with the same events on every read', async () => {
    const earlier = await create({ input: 'Earlier' })
    const talk = playModel(shop.stack.provider)()
    const asking = begin({ input: talk.message, previous_response_id: earlier.id })
    ;(await talk.next()).text(OPENING)
    const { id, events, rest } = await asking
    const follower = await api().retrieve(id, { stream: true, starting_after: 2 })

    await shop.stack.restartApi('SIGKILL')
    ;(await talk.next()).text(REST).finish()
    events.push(...(await rest()))
    expect(textOf(events)).toBe(OPENING + REST)
    expect(turns().slice(0, 2)).toEqual(['user: Earlier', 'assistant: Re: Earlier'])
    expect(events.at(-1).response).toMatchObject({ status: 'completed', millrace: { continued: true } })
    expect(await Array.fromAsync(follower)).toEqual(events.slice(3))
    expect(await Array.fromAsync(await api().retrieve(id, { stream: true }))).toEqual(events)
  })

  test('is polled and cancelled', async () => {
    shop.script(hangsAfter('Half'))
    const { id, status } = await create({ background: true })
    expect(status).toBe('in_progress')
    await expect.poll(async () => (await api().retrieve(id)).output_text, { timeout: 20_000 }).toBe('Half')
    await expect(create({ previous_response_id: id })).rejects.toMatchObject({ status: 409 })

    const stream = await api().retrieve(id, { stream: true })
    const cancelled = { status: 'cancelled', output: [{ status: 'incomplete' }] }
    expect(await api().cancel(id)).toMatchObject(cancelled)
    expect((await Array.fromAsync(stream)).at(-1)).toMatchObject({ type: 'response.incomplete', response: cancelled })
  })

  test('never shows part of an answer as the whole', async () => {
    shop.script((reply) => reply.text('Half').finish('length'), fails, fails)
    expect(await create()).toMatchObject({ status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } })
    await expect(create()).rejects.toMatchObject({ status: 502 })
    const { events } = await (await shop.user.stream('POST', '/v1/responses', { input: 'Hi', stream: true })).closed
    expect(events.slice(-3).map(({ data }) => data)).toMatchObject([
      { type: 'error', error: { type: 'server_error' } },
      { type: 'response.failed', response: { status: 'failed', output: [{ status: 'incomplete' }] } },
      '[DONE]',
    ])
  })

  test('attaches a repeat to its first response', async () => {
    const options = { headers: { 'Idempotency-Key': 'once' } }
    expect(await create({}, options)).toEqual(await create({}, options))
    expect(shop.requests).toHaveLength(1)
  })

  test("keeps others' responses, unstored ones and other protocols' answers out of reach", async () => {
    const own = await create()
    const unstored = await create({ store: false })
    const native = `resp_${(await shop.user.ask('Hi')).ids.answerId}`
    const stranger = api((await shop.stack.user()).token)
    for (const [client, id] of [
      [stranger, own.id],
      [api(), native],
      [api(), 'resp_\0'],
    ]) {
      for (const method of ['retrieve', 'cancel', 'delete'])
        await expect(client[method](id), method).rejects.toMatchObject({ status: 404 })
    }
    await expect(api().retrieve(unstored.id)).rejects.toMatchObject({ status: 404 })
    for (const [client, { id, output }] of [
      [stranger, own],
      [api(), unstored],
    ]) {
      const after = client.create({ previous_response_id: id, input: 'Hi' })
      await expect(after).rejects.toMatchObject({ status: 400, code: 'previous_response_not_found' })
      const input = [{ id: output[0].id }, { role: 'user', content: 'Hi' }]
      await expect(client.create({ input })).rejects.toMatchObject({ status: 404 })
    }
    expect(await answerOf(native)).toMatchObject({ text: 'Re: Hi' })
  })

  test.each([
    [{ tools: [{ type: 'web_search' }] }, /tools.*"function"/],
    [{ tools: [{ type: 'function', name: 'shop__lookup' }] }, /server's tools/],
    [{ conversation: 'conv_1' }, /conversation/],
    [{ context_management: [{ type: 'compaction' }] }, /compaction/],
    [{ input: [{ type: 'compaction', encrypted_content: 'x' }] }, /compaction/],
    [{ input: [{ type: 'computer_call' }] }, /computer_call/],
    [{ input: [{ role: 'robot', content: 'Hi' }] }, /role/],
    [{ input: [{ type: 'function_call_output', call_id: 'c', output: '' }] }, /call_id/],
    [{ input: [{ role: 'user', content: [{ type: 'input_file', file_id: 'file-1' }] }] }, /base64/],
    [{ input: ' ' }, /blank/],
    [{ input: undefined }, /input: is required/],
    [{ input: [{ type: 'function_call_output', call_id: 'c', output: {} }] }, /output: expected string or array/],
  ])('refuses %j by name', async (request, cause) => {
    await expect(create(request)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(cause) })
    expect(shop.requests).toEqual([])
  })

  test('refuses WebSocket and compaction by name', async () => {
    await expect(api().compact({ model: 'mock', input: 'Hi' })).rejects.toThrow(/compaction is not supported/)
    const headers = { authorization: `Bearer ${shop.user.token}`, connection: 'Upgrade', upgrade: 'websocket' }
    const [reply] = await once(get(`${shop.stack.url}/v1/responses`, { headers }), 'response')
    expect((await json(reply)).error.message).toMatch(/WebSocket mode is not supported/)
  })
})
