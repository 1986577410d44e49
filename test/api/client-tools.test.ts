import { Client } from '@millrace/protocol/client'
import { expect, test, vi } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'
import { calls, gate, says, useShop } from '../compat/support.ts'
import { describeEachStore, describeSqlite } from '../support/stores.ts'

const tools = [{ name: 'locate', description: 'Finds the user', parameters: { type: 'object' } }]
const LONG = '1234567890123456789'

async function askAndWait(shop, ...replies) {
  shop.script(calls('', ['locate', {}, 'a']), ...replies)
  const answer = await shop.user.open({ message: 'Where?', tools })
  await answer.until(() => answer.all('tool').length > 0)
  const give = (body, user = shop.user) => user.send('POST', `/v1/answers/${answer.ids.answerId}/tool-results`, body)
  return { answer, give }
}

describeEachStore("a client's tools", (start) => {
  const shop = useShop(start)

  test('the first result wins, and keeps its digits', async () => {
    const { answer, give } = await askAndWait(shop, says('There.'))
    expect(answer.all('tool')).toMatchObject([
      { callId: 'a', status: 'awaiting_client', expiresAt: expect.any(String) },
    ])
    const result = `{"callId": "a", "result": {"id": ${LONG}}}`
    expect((await give(result, await shop.stack.user())).status).toBe(404)
    const approval = { callId: 'a', approve: true }
    const approved = await shop.user.send('POST', `/v1/answers/${answer.ids.answerId}/approvals`, approval)
    expect(approved.body.code).toBe('not_awaiting_approval')
    expect((await give({ callId: 'a' })).status).toBe(400)
    expect((await give({ callId: 'a', result: 'x'.repeat(1_000_001) })).body.code).toBe('result_too_large')

    expect([(await give(result)).status, (await give(result)).status]).toEqual([204, 204])
    expect((await give({ callId: 'a', error: 'No signal' })).body.code).toBe('already_decided')
    await answer.closed
    expect([answer.text, shop.prompt().at(-1)]).toEqual(['There.', `tool: {"id":${LONG}}`])
  })

  test('the wait outlasts the server', async () => {
    const { answer, give } = await askAndWait(shop, says('There.'))
    await shop.stack.restartApi('SIGTERM')
    await expect.poll(async () => (await give({ callId: 'a', error: 'No signal' })).status).toBe(204)
    const whole = await (await shop.user.follow(answer.ids.answerId)).closed
    expect(whole.all('tool').map(({ status }) => status)).toEqual(['awaiting_client', 'failed'])
    expect([whole.text, shop.prompt().at(-1)]).toEqual(['There.', 'tool: No signal'])
    expect(shop.requests[1].body.tools[0].function.name).toBe('locate')
  })
})

describeSqlite("a client's tools and formats", (start) => {
  const shop = useShop(start)
  const client = () => new Client({ url: shop.stack.url, token: shop.user.token })
  const schema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
  const askFor = (format) => shop.user.ask({ message: 'Where?', responseFormat: { name: 'place', schema: format } })

  test('a result is no approval', async () => {
    shop.script(calls('', ['shop__refund', {}, 'a']))
    const answer = await shop.user.open({ message: 'Refund', tools })
    await answer.until(() => answer.all('tool').length > 0)
    const path = `/v1/answers/${answer.ids.answerId}/tool-results`
    expect((await shop.user.send('POST', path, { callId: 'a', result: 'ok' })).body.code).toBe('not_awaiting_result')
    answer.leave()
  })

  test.each([
    [{ tools: [{ name: 'shop__lookup' }] }, "server's tools"],
    [{ tools: [...tools, ...tools] }, 'twice'],
    [{ tools: [{ name: 'two words' }] }, 'letters'],
    [{ tools: [{ name: 'f', parameters: { type: 'string' } }] }, 'not an object'],
    [{ tools: Array.from({ length: 129 }, (_, n) => ({ name: `f${n}` })) }, '128'],
    [{ responseFormat: { name: 'f', schema: { $ref: '#/$defs/absent' } } }, 'cannot be used'],
    [{ responseFormat: { name: 'f', schema: { description: 'x'.repeat(500_000) } } }, '500000'],
  ])('refuses what cannot be used (%#)', async (body, cause) => {
    const { status, body: problem } = await shop.user.send('POST', '/v1/chat', { message: 'Hi', ...body })
    expect([status, problem.detail]).toEqual([400, expect.stringContaining(cause)])
  })

  test('a number with many digits is still a number where one is wanted', async () => {
    const body = '{"messages": [{"role": "user", "content": "Hi"}], "temperature": 0.69999999999999996}'
    await shop.user.send('POST', '/v1/chat/completions', body)
    expect(shop.requests[0].body.temperature).toBe(0.7)
  })

  test('the typed client runs each call once, whatever is read again', async () => {
    shop.script(
      calls('', ['locate', `{"id":${LONG}}`], ['shop__lookup', {}], ['camera', {}], ['dump', {}]),
      says('Done.'),
    )
    const [started, mayEnd] = [gate(), gate()]
    const locate = vi.fn(async (input) => {
      started.open()
      await mayEnd
      return input
    })
    const own = [
      { name: 'locate', run: locate },
      { name: 'camera', run: () => Promise.reject(new Error('No camera')) },
      { name: 'dump', run: () => 'x'.repeat(1_000_001) },
    ]
    const ask = () => client().ask({ message: 'Go', tools: own }, { idempotencyKey: 'once' })
    const stream = ask()
    for await (const { type } of stream) if (type === 'tool') break
    await started
    const finished = stream.finished()
    mayEnd.open()
    expect(await finished).toMatchObject({ text: 'Done.' })
    await ask().finished()
    expect(locate).toHaveBeenCalledOnce()
    expect(shop.prompt().slice(-4)).toEqual([
      `tool: {"id":${LONG}}`,
      expect.stringContaining('shipped'),
      'tool: No camera',
      expect.stringContaining('at most 1000000'),
    ])
  })

  test('the typed client throws when it cannot deliver a result, and reading again delivers it', async () => {
    shop.script(calls('', ['locate', {}]), says('There.'))
    let isDown = true
    const flaky = (url, init) =>
      isDown && url.href.endsWith('/tool-results') ? Promise.reject(new Error()) : fetch(url, init)
    const run = vi.fn(() => 'Ghent')
    const own = new Client({ url: shop.stack.url, token: shop.user.token, retries: 0, fetch: flaky })
    const stream = own.ask({ message: 'Go', tools: [{ name: 'locate', run }] })
    await expect(stream.finished()).rejects.toMatchObject({ code: 'unreachable' })
    isDown = false
    expect([(await stream.finished()).text, run.mock.calls.length]).toEqual(['There.', 1])
  })

  test.each([
    ['{"city": "Ghent"}', schema, undefined],
    ['[0.07, "a_b"]', { items: [{ multipleOf: 0.01 }, { pattern: '^[\\w-\\_]+$' }] }, undefined],
    ['["a"]', { $schema: 'https://json-schema.org/draft/2020-12/schema', prefixItems: [schema] }, '/0 must be object'],
    ['{"city": 7}', { ...schema, $async: true }, '/city must be string'],
    ['{}', { required: ['constructor'] }, "'constructor'"],
    ['```json\n{"city": "Ghent"}\n```', schema, 'not JSON'],
  ])('checks %j against its schema', async (text, format, fault) => {
    shop.script(says(text))
    const { ending } = await askFor(format)
    expect(ending).toMatchObject(
      fault ? { code: 'invalid_output', message: expect.stringContaining(fault) } : { reason: 'stop' },
    )
  })

  test('output that is cut by its limit is an error', async () => {
    shop.script((reply) => reply.text('{"city": "Gh').finish('length'))
    expect((await askFor(schema)).ending).toMatchObject({
      code: 'invalid_output',
      message: expect.stringContaining('length'),
    })
  })

  test.each([
    ['ent"}', { reason: 'stop' }],
    ['ent"', { code: 'invalid_output' }],
  ])('output that is joined with %j is checked whole', async (rest, ending) => {
    shop.script(
      (reply) => reply.text('{"city": "Gh').end(),
      (reply, { messages }) => says(askedStart(messages.at(-1).content) + rest)(reply),
    )
    expect((await askFor(schema)).ending).toMatchObject(ending)
    expect(shop.requests.map(({ body }) => body.response_format?.type)).toEqual(['json_schema', undefined])
    expect(shop.prompt().at(-1)).toContain('"required":["city"]')
  })

  test('a pattern that backtracks for ever holds up no other answer', async () => {
    shop.script(says(`"${'a'.repeat(100)}!"`))
    const slow = await shop.user.open({ message: 'Go', responseFormat: { name: 'f', schema: { pattern: '^(a+)+$' } } })
    await slow.until('!')
    expect((await shop.user.ask('Hi')).text).toBe('Re: Hi')
    expect((await slow.closed).ending).toMatchObject({
      code: 'invalid_output',
      message: expect.stringContaining('seconds'),
    })
  })
})

describeSqlite('a result that never comes', (start) => {
  const shop = useShop(start, { limits: { approvalSeconds: 0.2 } })

  test('is given up, and the model is told', async () => {
    const { answer, give } = await askAndWait(shop, says('No idea.'))
    await answer.closed
    expect([answer.all('tool').at(-1), answer.text]).toMatchObject([
      { status: 'failed', cause: 'unknown_outcome' },
      'No idea.',
    ])
    expect((await give({ callId: 'a', result: 'Late' })).body.code).toBe('already_decided')
  })
})
