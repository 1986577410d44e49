import { beforeAll, beforeEach, expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore } from '../support/stores.ts'

describeEachStore('a call that needs approval', (start) => {
  let mcp
  let stack
  beforeAll(async () => {
    mcp = await startMcp({ refund: { run: () => 'refunded' }, look: { readOnly: true, run: () => 'seen' } })
    stack = await start({ config: { mcpServers: { shop: { url: mcp.url } } } })
    return () => mcp.close()
  })
  beforeEach(() => {
    mcp.calls.length = 0
  })

  async function askForRefund(on = stack) {
    on.provider.script = inTurn(
      (reply) => reply.calls(['shop__refund', { order: 7 }, 'pay'], ['shop__look', {}, 'see']).finish('tool_calls'),
      (reply) => reply.text('Done').finish(),
    )
    const user = await on.user()
    const answer = await user.open('Refund it')
    const statuses = (id) => answer.all('tool').flatMap(({ callId, status }) => (callId === id ? status : []))
    await answer.until(() => statuses('see').includes('succeeded'))
    const path = `/v1/answers/${answer.ids.answerId}`
    const decide = (approve, callId = 'pay') => user.send('POST', `${path}/approvals`, { callId, approve })
    return { user, answer, statuses, decide, stop: () => user.send('POST', `${path}/stop`) }
  }
  const refunds = () => mcp.calls.filter(({ name }) => name === 'refund').map(({ input }) => input)

  test('shows its arguments, waits, and runs once however often it is approved', async () => {
    const { answer, statuses, decide } = await askForRefund()
    expect(answer.all('tool')[0]).toMatchObject({ status: 'awaiting_approval', arguments: { order: 7 } })
    expect(refunds()).toEqual([])

    const replies = await Promise.all([decide(true), decide(true), decide(true)])
    await answer.closed
    expect([...replies, await decide(true)].map(({ status }) => status)).toEqual([204, 204, 204, 204])
    expect((await decide(false)).body).toMatchObject({ status: 409, code: 'already_decided' })
    expect(statuses('pay')).toEqual(['awaiting_approval', 'running', 'succeeded'])
    expect(refunds()).toEqual([{ order: 7 }])
  })

  test('is not run when denied, and the model is told', async () => {
    const { answer, statuses, decide } = await askForRefund()
    expect((await decide(true, 'see')).body.code).toBe('not_awaiting_approval')
    expect((await decide(true, 'other')).status).toBe(404)
    await decide(false)

    expect((await answer.closed).text).toBe('Done')
    expect(statuses('pay')).toEqual(['awaiting_approval', 'denied'])
    expect(lastPrompt(stack).slice(-2)).toEqual([expect.stringContaining('did not approve'), 'seen'])
    expect(refunds()).toEqual([])
  })

  test('is neither run nor billed again by a retry, which goes on from its result', async () => {
    const { user, answer, decide } = await askForRefund()
    const retry = answer.ids.answerId
    expect((await user.send('POST', '/v1/chat', { retry })).body.code).toBe('answer_in_progress')
    stack.provider.script = (reply) => reply.refuse(400)
    await decide(true)
    expect((await answer.closed).ending.code).toBe('provider_rejected')
    expect((await (await stack.user()).send('POST', '/v1/chat', { retry })).status).toBe(404)

    stack.provider.script = (reply) => reply.text('Done').finish()
    const again = await user.ask({ retry })
    expect(lastPrompt(stack).slice(-2)).toEqual(['refunded', 'seen'])
    expect(await user.get(`/v1/answers/${again.ids.answerId}`)).toMatchObject({
      questionId: answer.ids.questionId,
      text: 'Done',
      tools: [{ status: 'succeeded' }, { status: 'succeeded' }],
      usage: { inputTokens: 10, outputTokens: 5 },
    })
    expect(refunds()).toHaveLength(1)
  })

  test('is denied by a stop', async () => {
    const { answer, statuses, decide, stop } = await askForRefund()
    await stop()
    await answer.closed
    expect(statuses('pay')).toEqual(['awaiting_approval', 'denied'])
    expect(answer.all('tool').at(-1).cause).toBe('answer_ended')
    expect((await decide(true)).status).toBe(409)
    expect(refunds()).toEqual([])
  })

  test('is denied when its time runs out', async () => {
    const hasty = await start({ config: { mcpServers: { shop: { url: mcp.url } }, limits: { approvalSeconds: 0.2 } } })
    const { answer, statuses, decide } = await askForRefund(hasty)
    expect((await answer.closed).text).toBe('Done')
    expect(statuses('pay')).toEqual(['awaiting_approval', 'denied'])
    expect(answer.all('tool').findLast(({ callId }) => callId === 'pay').cause).toBe('approval_expired')
    expect((await decide(true)).body.code).toBe('already_decided')
    expect(refunds()).toEqual([])
  })
})
