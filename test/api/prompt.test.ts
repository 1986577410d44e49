import * as fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore } from '../support/stores.ts'

/** What the strictest real providers refuse, or undefined. */
function objection(messages) {
  const usedIds = new Set()
  let unanswered = []
  let last = 'start'
  for (const { role, content, tool_calls: calls, tool_call_id: answers } of messages) {
    const follows = { system: ['start'], user: ['start', 'system', 'assistant'], assistant: ['user', 'tool'] }
    if (role === 'tool' && unanswered.shift() !== answers) return 'a result that answers no call'
    if (role !== 'tool' && unanswered.length > 0) return 'a call with no result'
    if (role !== 'tool' && !follows[role].includes(last)) return `${role} after ${last}`
    if (calls ? calls.length === 0 || /^\s+$/.test(content ?? '') : !/\S/.test(content ?? '')) return 'a blank message'
    if (content && (!content.isWellFormed() || content.includes('\0'))) return 'ill-formed text'
    for (const { id, function: call } of calls ?? []) {
      if (usedIds.has(id)) return 'a call id that repeats'
      if (!/^[\w-]{1,64}$/.test(call.name) || !/^\{.*\}$/s.test(JSON.stringify(JSON.parse(call.arguments))))
        return 'a bad call'
      usedIds.add(id)
    }
    if (calls) unanswered = calls.map(({ id }) => id)
    last = role
  }
  return unanswered.length > 0 || last === 'assistant' ? 'an unfinished prompt' : undefined
}

describeEachStore('the prompt', (start) => {
  let stack
  let mcp
  beforeAll(async () => {
    mcp = await startMcp({
      look: { readOnly: true, run: ({ size = 4 }) => 'r'.repeat(size) },
      hang: {
        readOnly: true,
        run: (_, { signal }) => new Promise((resolve) => (signal.onabort = () => resolve('late'))),
      },
      write: { run: () => 'written' },
    })
    stack = await start({
      config: (provider) => ({
        providers: { mock: { url: `${provider.url}/v1` } },
        models: { wide: {}, narrow: { contextTokens: 1000, maxOutputTokens: 200, systemPrompt: 'Be brief.' } },
        mcpServers: { lab: { url: mcp.url } },
      }),
    })
    return () => mcp.close()
  })
  const hello = (reply) => reply.text('Hello').finish()
  const lastMessages = () => stack.provider.requests.at(-1).body.messages

  test('passes a strict provider, wherever the answers before it were stopped or failed', async () => {
    const text = fc.array(fc.constantFrom('word', ' ', '\n', '\0', '\ud83d', '🙂'), { maxLength: 3 })
    const call = (...names) =>
      fc.tuple(
        fc.constantFrom(...names),
        fc.constantFrom('{}', '', 'null', '{"cut', '[1]'),
        fc.constantFrom('0', 'a b'),
      )
    const round = fc.record({ text, call: call('lab__look', 'no such tool', '') })
    const last = fc.record({
      text,
      calls: fc.uniqueArray(call('lab__look', 'lab__hang', 'lab__write'), { maxLength: 2, selector: (one) => one[2] }),
      end: fc.constantFrom('stop', 'length', 'content_filter', 'error', 'refusal', 'hang'),
    })
    const turn = fc.record({
      rounds: fc.array(round, { maxLength: 2 }),
      last,
      stopAfter: fc.integer({ min: 1, max: 9 }),
    })
    const endWith = ({ text, calls, end }) => {
      return (reply) => {
        if (end === 'refusal') return reply.refuse(400)
        reply.text(...text).calls(...calls)
        if (end === 'error') reply.frame({ error: { message: 'failed' } }).end()
        else if (end !== 'hang') reply.finish(end)
      }
    }

    const seenBefore = stack.provider.requests.length
    await fc.assert(
      fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 2 }), async (turns) => {
        const user = await stack.user()
        let sessionId
        for (const { rounds, last, stopAfter } of turns) {
          const early = rounds.map((one) => endWith({ text: one.text, calls: [one.call], end: 'tool_calls' }))
          stack.provider.script = inTurn(...early, endWith(last), hello)
          const answer = await user.open({ message: 'Try', sessionId })
          sessionId = answer.ids.sessionId
          const reached = answer.until(() => answer.events.length >= stopAfter).catch(() => {})
          await Promise.race([reached, new Promise((resolve) => setTimeout(resolve, 60))])
          const { body } = await user.send('POST', `/v1/answers/${answer.ids.answerId}/stop`)
          for (const { status } of body.tools) expect(['succeeded', 'failed', 'denied']).toContain(status)
        }
        stack.provider.script = hello
        expect((await user.ask({ message: 'Next', sessionId })).text).toBe('Hello')
        for (const { body } of stack.provider.requests.splice(seenBefore))
          expect(objection(body.messages)).toBeUndefined()
      }),
      { numRuns: 40 },
    )
  })

  test('drops whole oldest turns to fit, keeps the system prompt, and says so', async () => {
    const user = await stack.user()
    let answer
    for (const message of ['first', 'second', 'third', 'fourth']) {
      stack.provider.script = inTurn((reply) => reply.calls(['lab__look', { size: 1100 }]).finish(), hello)
      answer = await user.ask({ message, model: 'narrow', sessionId: answer?.ids.sessionId })
    }

    expect(lastMessages().filter(({ role }) => role === 'system' || role === 'user')).toMatchObject([
      { content: expect.stringMatching(/^Be brief\.\n\nToday is/) },
      { content: 'third' },
      { content: 'fourth' },
    ])
    expect(objection(lastMessages())).toBeUndefined()
    expect(answer.all('metadata').at(-1)).toEqual({
      model: 'narrow',
      droppedTurns: 2,
      omitted: [{ kind: 'turns', reason: 'no_room', count: 2 }],
    })
  })

  test('shortens a result that alone would overflow the context', async () => {
    stack.provider.script = inTurn((reply) => reply.calls(['lab__look', { size: 20_000 }]).finish(), hello)
    await (await stack.user()).ask({ message: 'Look', model: 'narrow' })
    expect(lastPrompt(stack).at(-1)).toMatch(/^r{2000,3200}\n\[Shortened to fit the context\.\]$/)
  })

  test('is trimmed and sent again when the provider finds it too long', async () => {
    const user = await stack.user()
    stack.provider.script = hello
    const { sessionId } = (await user.ask('turn 1')).ids
    for (const message of ['turn 2', 'turn 3', 'turn 4']) await user.ask({ message, sessionId })
    stack.provider.script = (reply, { messages }) =>
      messages.length > 4 ? reply.refuse(400, { code: 'context_length_exceeded' }) : hello(reply)
    const answer = await user.ask({ message: 'turn 5', sessionId })

    expect(answer.text).toBe('Hello')
    expect(lastPrompt(stack)).toEqual(['turn 4', 'Hello', 'turn 5'])
    expect(answer.all('metadata').at(-1).droppedTurns).toBe(3)
  })

  test('leaves out a question that the provider refused, so that it cannot fail the next one', async () => {
    const user = await stack.user()
    stack.provider.script = (reply, body) =>
      JSON.stringify(body).includes('poison') ? reply.refuse(400) : hello(reply)
    const refused = await user.ask('poison')
    expect(refused.ending.code).toBe('provider_rejected')
    expect((await user.ask({ message: 'Next', sessionId: refused.ids.sessionId })).text).toBe('Hello')
  })
})
