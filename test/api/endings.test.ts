import { beforeAll, expect, test } from 'vitest'
import { askAndHold, inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore, describeSqlite } from '../support/stores.ts'

describeSqlite('a failing provider', (start) => {
  const secret = 'sk-secret at 10.1.2.3'
  const scripts = {
    truncated: (reply) => reply.text('one', ' two').end(),
    errorFrame: (reply) =>
      reply
        .text('one')
        .frame({ error: { message: secret, code: 'invalid_prompt' } })
        .end(),
    oddErrorFrame: (reply) => reply.raw(`event: error\ndata: ${secret}\n\n`).end(),
    page: ({ response }) => response.writeHead(200, { 'content-type': 'text/html' }).end(`<html>${secret}</html>`),
    silent: () => {},
    down: (reply) => reply.refuse(500, { message: secret }),
    badKey: (reply) => reply.refuse(401, { message: secret }),
    noQuota: (reply) => reply.refuse(429, { code: 'insufficient_quota' }),
    backInAnHour: (reply) => reply.refuse(429, {}, { 'retry-after': '3600' }),
  }
  const asked = (name) => stack.provider.requests.filter(({ body }) => questionOf(body) === name)
  const questionOf = (body) => body.messages.find(({ role }) => role === 'user').content
  let stack
  beforeAll(async () => {
    stack = await start({
      config: ({ url }) => ({
        providers: { patient: { url }, hasty: { url, firstTokenSeconds: 1 } },
        models: { patient: { provider: 'patient' }, hasty: { provider: 'hasty' } },
      }),
      script: (reply, body) => scripts[questionOf(body)](reply),
    })
  })

  test.concurrent.for([
    ['truncated', 'interrupted', 'one two', 4],
    ['errorFrame', 'provider_rejected', 'one', 1],
    ['oddErrorFrame', 'provider_error', '', 3],
    ['page', 'provider_bad_response', '', 1],
    ['silent', 'provider_timeout', '', 3],
    ['down', 'provider_unavailable', '', 3],
    ['badKey', 'provider_auth', '', 1],
    ['noQuota', 'provider_quota', '', 1],
    ['backInAnHour', 'provider_rate_limited', '', 1],
  ])('%s ends as one %s, with its text and usage', async ([name, code, text, calls]) => {
    const user = await stack.user()
    const answer = await user.ask({ message: name, model: name === 'silent' ? 'hasty' : 'patient' })

    expect(answer).toMatchObject({ text, ending: { code }, usage: { estimated: true }, aborted: false })
    expect(answer.types.slice(-2)).toEqual(['usage', 'error'])
    expect([...answer.all('error'), ...answer.all('done')]).toHaveLength(1)
    expect(answer.raw + stack.api.lines.join()).not.toMatch(/sk-secret|10\.1\.2\.3/)
    expect(asked(name)).toHaveLength(calls)
    expect(await user.get(`/v1/answers/${answer.ids.answerId}`)).toMatchObject({
      status: 'error',
      text,
      error: { code },
    })
  })

  test.concurrent('a retry before the first token waits as long as it was told to, and leaves no seam', async () => {
    const times = []
    const script = inTurn(
      (reply) => reply.refuse(429, {}, { 'retry-after': '1' }),
      (reply) => reply.text('Hello').finish('stop', [9, 1]),
    )
    scripts.busy = (reply) => {
      times.push(Date.now())
      script(reply)
    }
    const answer = await (await stack.user()).ask('busy')

    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990)
    expect(answer.types).toEqual(['session', 'metadata', 'text', 'usage', 'done'])
    expect(answer.usage).toEqual({ inputTokens: 9, outputTokens: 1, estimated: false })
  })

  test.concurrent('[DONE] alone completes an answer, whose usage is then estimated', async () => {
    scripts.bare = (reply) => reply.text('x'.repeat(40)).raw('data: [DONE]\n\n').end()
    const answer = await (await stack.user()).ask('bare')
    expect(answer).toMatchObject({ ending: { reason: 'stop' }, usage: { outputTokens: 10, estimated: true } })
  })
})

describeEachStore('stopping', (start) => {
  let stack
  let user
  beforeAll(async () => {
    const mcp = await startMcp({ look: { readOnly: true, run: () => 'seen' } })
    const limits = { toolRounds: 2, answerCharacters: 5000 }
    stack = await start({ config: { mcpServers: { lab: { url: mcp.url } }, limits } })
    user = await stack.user()
    return () => mcp.close()
  })

  test('closes the provider request, keeps the text, and can be repeated', async () => {
    const { answer, reply } = await askAndHold(stack, user)
    reply.text('Partial')
    await answer.until('Partial')
    const stop = () => user.send('POST', `/v1/answers/${answer.ids.answerId}/stop`)

    for (const stopped of [...(await Promise.all([stop(), stop()])), await stop()]) {
      expect(stopped).toMatchObject({ status: 200, body: { status: 'done', reason: 'cancelled', text: 'Partial' } })
    }
    expect((await answer.closed).all('done')).toEqual([{ reason: 'cancelled' }])
    await expect.poll(() => stack.provider.requests.at(-1).closed).toBe(true)
  })

  test('in the second round, keeps the counts of the first and estimates the rest', async () => {
    const caller = await stack.user()
    stack.provider.script = inTurn(
      (reply) => reply.calls(['lab__look', {}]).finish('tool_calls', [1000, 100]),
      (reply) => reply.text('x'.repeat(40)),
    )
    const answer = await (await caller.open('Hi')).until('xxx')
    const { usage } = (await caller.send('POST', `/v1/answers/${answer.ids.answerId}/stop`)).body

    expect(usage).toMatchObject({ outputTokens: 110, estimated: true })
    expect(usage.inputTokens).toBeGreaterThan(1000)
    expect((await caller.get('/v1/usage')).day).toMatchObject({ inputTokens: usage.inputTokens, outputTokens: 110 })
  })

  test('stopOnDisconnect waits for the last reader', async () => {
    const { answer, reply } = await askAndHold(stack, user, { message: 'Hi', stopOnDisconnect: true })
    const second = await user.follow(answer.ids.answerId)
    answer.leave()
    await answer.closed
    reply.text('still here')
    await second.until('still here')
    second.leave()

    await expect
      .poll(() => user.get(`/v1/answers/${answer.ids.answerId}`))
      .toMatchObject({ reason: 'cancelled', text: 'still here' })
  })

  test('a model that only calls tools is stopped by the cap on rounds, after a last call without them', async () => {
    stack.provider.script = (reply) => reply.calls(['lab__look', {}, '0']).finish('tool_calls')
    const answer = await user.ask('Hi')

    expect(answer.ending).toEqual({ reason: 'tool_limit' })
    expect(new Set(answer.all('tool').map((tool) => tool.callId)).size).toBe(2)
    expect(stack.provider.requests.at(-1).body.tools ?? []).toEqual([])
  })

  test('so is one whose calls have grown as long as the longest answer', async () => {
    stack.provider.script = (reply) => reply.calls(['lab__look', { at: 'x'.repeat(5000) }]).finish('tool_calls')
    const answer = await user.ask('Hi')
    expect(answer.ending).toEqual({ reason: 'tool_limit' })
    expect(answer.all('tool').map((tool) => tool.status)).toEqual(['running', 'succeeded'])
  })

  test('an unknown tool and bad arguments go back to the model as results', async () => {
    stack.provider.script = inTurn(
      (reply) => reply.calls(['nothing', {}], ['lab__look', '{"cut'], ['lab__look', '[1]']).finish('tool_calls'),
      (reply) => reply.text('Sorry').finish(),
    )
    const answer = await user.ask('Hi')

    expect(answer.all('tool').map((tool) => tool.status)).toEqual(['failed', 'failed', 'failed'])
    expect(lastPrompt(stack).slice(-3)).toEqual([
      'There is no tool named "nothing".',
      'The arguments are not a JSON object.',
      'The arguments are not a JSON object.',
    ])
    expect(answer).toMatchObject({ text: 'Sorry', ending: { reason: 'stop' } })
  })

  test('a model that never stops is stopped once the answer has passed the longest', async () => {
    stack.provider.script = (reply) => reply.text(...Array(100).fill('x'.repeat(100)))
    const answer = await user.ask('Hi')
    expect(answer.ending).toEqual({ reason: 'length' })
    expect(answer.text).toMatch(/^x{5000,5100}$/)
  })
})
