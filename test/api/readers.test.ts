import { once } from 'node:events'
import { connect } from 'node:net'
import { beforeAll, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { describeSqlite } from '../support/stores.ts'

describeSqlite('readers', (start) => {
  let stack
  beforeAll(async () => {
    stack = await start({
      env: { MILLRACE_METRICS_PORT: '0', MILLRACE_LOG_LEVEL: 'trace' },
      config: { limits: { stalledReaderSeconds: 2, answerCharacters: 30_000_000 } },
    })
  })
  const metrics = async () => (await fetch(stack.api.metricsUrl)).text()
  const gauge = async (name) => Number(new RegExp(`^millrace_${name} (\\d+)`, 'm').exec(await metrics())[1])

  async function rawFollow(user, answerId) {
    const socket = connect(stack.api.port, '127.0.0.1').on('error', () => {})
    await once(socket, 'connect')
    socket.write(
      `GET /v1/answers/${answerId}/events HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${user.token}\r\n\r\n`,
    )
    return socket
  }

  test('one that never reads is dropped, and holds up neither the answer nor the others', async () => {
    const user = await stack.user()
    const { answer, reply } = await askAndHold(stack, user)
    const stalled = await rawFollow(user, answer.ids.answerId)
    await expect.poll(() => gauge('open_streams')).toBe(2)
    reply.text(...Array(120).fill('語'.repeat(50_000))).finish()

    expect((await answer.closed).text).toHaveLength(6_000_000)
    await expect.poll(() => gauge('open_streams')).toBe(0)
    stalled.destroy()
  })

  test('those that come and vanish leave nothing behind', async () => {
    const user = await stack.user()
    const { answer, reply } = await askAndHold(stack, user)
    for (let cycle = 0; cycle < 300; cycle++) {
      const socket = await rawFollow(user, answer.ids.answerId)
      if (cycle % 2) await once(socket, 'data')
      socket.resetAndDestroy()
    }
    await expect.poll(() => gauge('open_streams')).toBe(1)
    reply.finish()
    await expect.poll(async () => [await gauge('open_streams'), await gauge('running_answers')]).toEqual([0, 0])
  })

  test('a GET is cut when its token runs out, and the reply to a POST is not', async () => {
    const lasting = await stack.user({ sub: 'expiring' })
    const user = await stack.user({ sub: 'expiring', exp: Math.floor(Date.now() / 1000) + 3 })
    const { answer, reply } = await askAndHold(stack, user)
    const follower = await user.follow(answer.ids.answerId)
    reply.text('one')

    expect(await follower.closed).toMatchObject({ aborted: true, text: 'one' })
    reply.text(' two').finish()
    expect(await answer.closed).toMatchObject({ aborted: false, text: 'one two' })
    expect((await (await lasting.follow(answer.ids.answerId, follower.lastEventId)).closed).text).toBe(' two')
  })

  test('are counted and logged by request id, with no token, key or conversation', async () => {
    const user = await stack.user()
    stack.provider.script = (reply) => reply.text('plugh').finish()
    await user.ask('xyzzy', { 'x-request-id': 'request-1234' })
    await user.get('/v1/sessions?q=xyzzy')
    await user.send('POST', '/v1/chat', '{"message": xyzzy}')

    const logged = () =>
      stack.api.lines.filter((line) => line.includes('request-1234')).map((line) => JSON.parse(line).msg)
    await expect.poll(() => logged().sort()).toEqual(['answer ended', 'request'])
    await expect.poll(() => stack.api.lines.join()).toContain('invalid_request')
    for (const secret of ['xyzzy', 'plugh', 'test-key', user.token])
      expect(stack.api.lines.join()).not.toContain(secret)
    for (const name of [
      'first_token_seconds_count',
      'tokens_total{direction="output"}',
      'endings_total{code="stop"}',
    ]) {
      expect(await metrics()).toContain(`millrace_${name} `)
    }
  })
})
