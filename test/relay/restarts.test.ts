import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { OPENING, playModel, REST, waitUntil } from '../resilience/support.ts'
import { nginxPath, startNginx } from '../support/nginx.ts'
import { startRelay } from '../support/programs.ts'
import { stockClients } from '../support/stock-clients.ts'
import { describePostgres, describeSqlite } from '../support/stores.ts'
import { signToken } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'
import { begin, forTest } from './support.ts'

/** Has every stock client ask. `finish()` resolves with the text that each got, after a new writer has gone on. */
async function askEveryWay(url, converse) {
  const asked = await Promise.all(
    Object.entries(stockClients).map(async ([name, ask]) => {
      const [token, talk] = [await signToken(), converse()]
      const result = ask(url, token, talk.message).catch((error) => ({ text: error.message }))
      ;(await talk.next()).text(OPENING)
      return { name, talk, result }
    }),
  )
  await sleep(200)
  return async function finish() {
    for (const { talk } of asked) {
      const reply = await talk.next()
      // On a busy machine, the opening may not have been stored in time.
      reply.text(reply.body.messages.some(({ role }) => role === 'assistant') ? REST : OPENING + REST).finish()
    }
    for (const { name, result } of asked) expect((await result).text, name).toBe(OPENING + REST)
  }
}

describeSqlite('with one instance', (start) => {
  test('every client rides out kill -9', async () => {
    const stack = await start({ relay: {} })
    const finish = await askEveryWay(stack.url, playModel(stack.provider))
    await stack.restartApi('SIGKILL')
    await finish()
  })

  test.skipIf(!nginxPath)("so it does behind nginx, whose 502 is not the API's reply", async () => {
    const stack = await start()
    const nginx = await forTest(startNginx(stack.api.url, 'proxy_http_version 1.1;'))
    const relay = await forTest(startRelay(nginx.url))
    const finish = await askEveryWay(relay.url, playModel(stack.provider))
    await stack.restartApi('SIGKILL')
    await finish()
  })

  test('a question that meets a deploy waits for the next process', async () => {
    const stack = await start({ relay: {}, config: { shutdown: { graceSeconds: 60 } } })
    const [converse, user] = [playModel(stack.provider), await stack.user()]
    const { reply } = await converse().begin(user)
    stack.api.signal('SIGTERM')
    await waitUntil(() => stack.api.lines.join().includes('"msg":"draining"'))
    const late = converse()
    const asked = user.ask(late.message)
    await waitUntil(() => stack.api.lines.filter((line) => line.includes('"code":"draining"')).length > 7)

    reply.text(REST).finish()
    await stack.api.exited
    await stack.restartApi()
    ;(await late.next()).text('Hello').finish()
    expect((await asked).text).toBe('Hello')
  })

  test('a relay gives up in time, and an answer stops if its relay never returns', async () => {
    const config = { limits: { resumeSeconds: 0.3 } }
    const stack = await start({ config, relay: { config: { relay: { resumeSeconds: 0.3 } } } })
    const [converse, user] = [playModel(stack.provider), await stack.user()]
    const doomed = await startRelay(stack.api.url)
    const { answerId } = await converse().begin(await user.at(doomed.url), { stopOnDisconnect: true })
    await doomed.close()
    await expect.poll(async () => (await user.get(`/v1/answers/${answerId}`)).reason).toBe('cancelled')
    await expect.poll(() => stack.query('select hash from resumable_replies')).toEqual([])

    const { reading } = await converse().begin(user)
    await stack.api.close()
    expect(await reading.closed).toMatchObject({ text: OPENING, aborted: true })
  })
})

describePostgres('with several instances', (start) => {
  test('a deploy refuses no question, however large and slow its body', async () => {
    const stack = await start({ config: { shutdown: { graceSeconds: 0 } } })
    const second = await stack.addApi()
    // Only a refusal tells this relay of the shutdown.
    const config = { relay: { healthCheckSeconds: 3600 } }
    const relay = await forTest(startRelay(`${stack.api.url},${second.url}`, { config }))
    await fetch(`${relay.url}/readyz`)
    const { token } = await createUser(relay.url)
    const headers = { authorization: `Bearer ${token}`, accept: 'application/json' }
    const uploads = [0, 1].map(() => begin(relay, '/v1/chat', { method: 'POST', headers }))
    await Promise.all(uploads.map((one) => new Promise((sent) => one.write(' '.repeat(8_000_000), sent))))

    stack.api.signal('SIGTERM')
    await waitUntil(() => stack.api.lines.join().includes('handed over'))
    const replies = await Promise.all(uploads.map(async (one) => text(await one.end('{"message":"Hi"}').reply)))
    expect(replies.map((reply) => JSON.parse(reply).text)).toEqual(['Hello', 'Hello'])
    expect(stack.provider.requests).toHaveLength(2)
    await expect.poll(() => stack.api.lines.join()).toContain('"code":"draining"')
    expect(await stack.api.exited).toBe(0)
  })

  test('every client rides out a deploy that leaves no instance running for a while', async () => {
    const stack = await start({ relay: {}, config: { shutdown: { graceSeconds: 0 } } })
    const finish = await askEveryWay(stack.url, playModel(stack.provider))
    await stack.restartApi('SIGTERM')
    await finish()
  })
})
