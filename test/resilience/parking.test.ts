import { test } from 'vitest'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore } from '../support/stores.ts'
import { OPENING, REST, seams, startPlayed, toolStatuses, waitUntil } from './support.ts'

describeEachStore('a long wait for approval', (start) => {
  test.concurrent('holds no run, and goes on at a decision or a stop', async ({ expect, onTestFinished }) => {
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    onTestFinished(() => mcp.close())
    const { stack, user, converse } = await startPlayed(start, { config: { mcpServers: { shop: { url: mcp.url } } } })
    async function wait() {
      const chat = converse()
      const begun = await chat.begin(user)
      begun.reply.calls(['shop__refund', {}]).finish('tool_calls')
      return { ...chat, ...begun }
    }
    const [approved, stopped] = [await wait(), await wait()]
    const parked = () => stack.query("select wake_at from running where instance_id = ''")
    await waitUntil(async () => (await parked()).length === 2)
    const deadlines = [approved, stopped].map(({ reading }) => Date.parse(reading.all('tool')[0].expiresAt))
    expect((await parked()).map((row) => Number(row.wake_at)).sort()).toEqual(deadlines)

    await user.send('POST', `/v1/answers/${approved.answerId}/approvals`, { callId: 'call_0', approve: true })
    ;(await approved.next()).text(REST).finish()
    expect(await approved.reading.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' } })
    expect([toolStatuses(approved.reading), seams(approved.reading)]).toEqual([
      ['awaiting_approval', 'running', 'succeeded'],
      [],
    ])
    expect((await user.send('POST', `/v1/answers/${stopped.answerId}/stop`)).body.reason).toBe('cancelled')
    expect(mcp.calls).toHaveLength(1)
  })

  test.concurrent('is parked at once by a deploy, and runs out with no writer', async ({ expect, onTestFinished }) => {
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    onTestFinished(() => mcp.close())
    const config = {
      mcpServers: { shop: { url: mcp.url } },
      limits: { approvalSeconds: 4 },
      shutdown: { graceSeconds: 600 },
    }
    const { stack, user, converse } = await startPlayed(start, { config })
    const chat = converse()
    const { reading, reply, answerId } = await chat.begin(user)
    stack.provider.script = (own) => own.text(REST).finish()
    reply.calls(['shop__refund', {}]).finish('tool_calls')
    await reading.until(() => toolStatuses(reading).length > 0)
    await stack.restartApi('SIGTERM')

    const whole = await (await user.follow(answerId)).closed
    expect(whole.all('tool').at(-1)).toMatchObject({ status: 'denied', cause: 'approval_expired' })
    expect(whole.ending).toEqual({ reason: 'stop' })
  })
})
