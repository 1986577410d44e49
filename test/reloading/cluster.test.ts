import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect } from 'node:http2'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { makeCertificate, openssl } from '../support/certificates.ts'
import { makeFolder } from '../support/folders.ts'
import { startRelay } from '../support/programs.ts'
import { describePostgres } from '../support/stores.ts'
import { RELOADED, reload, withModel } from './harness.ts'

describePostgres('two instances on PostgreSQL, behind a relay with TLS', (start) => {
  test.skipIf(!openssl)('are all reloaded in mid-answer, and one connection serves before and after', async () => {
    const folder = makeFolder()
    onTestFinished(folder.close)
    const { certFile, relayEnv } = makeCertificate(folder.path)
    const stack = await start({ config: (provider) => withModel(provider, 'first') })
    const other = await stack.addApi()
    const relay = await startRelay('', { env: relayEnv, config: { relay: { upstreams: [stack.api.url] } } })
    onTestFinished(() => relay.close())
    const user = await stack.user()
    const open = () => {
      const session = connect(relay.url, { ca: readFileSync(certFile) }).on('error', () => {})
      onTestFinished(() => session.destroy())
      return session
    }
    const headers = { ':method': 'POST', ':path': '/v1/chat', authorization: `Bearer ${user.token}` }
    const ask = (session) => session.request({ ...headers, accept: 'text/event-stream' }).end('{"message":"Hi"}')

    const session = open()
    const held = Promise.withResolvers()
    stack.provider.script = (reply) => held.resolve(reply.text('One, '))
    const running = ask(session)
    const [{ 'x-answer-id': answerId }] = await once(running, 'response')
    const reply = await held.promise
    const follower = await (await user.at(other.url)).follow(answerId)

    const next = withModel(stack.provider, 'second')
    const outcomes = [
      reload(stack.api, next),
      reload(other, next),
      reload(relay, { relay: { upstreams: [other.url] } }),
    ]
    expect(await Promise.all(outcomes)).toMatchObject([RELOADED, RELOADED, RELOADED])
    stack.provider.script = (fresh, { model }) => fresh.text(`From ${model}`).finish()
    for (const one of [session, open()]) expect(await text(ask(one))).toContain('From second')
    await expect.poll(() => other.lines.filter((line) => line.includes('answer ended'))).toHaveLength(2)

    reply.text('two').finish()
    expect(await text(running)).toMatch(/One, .*two.*event: done/s)
    expect(await follower.closed).toMatchObject({ text: 'One, two', ending: { reason: 'stop' } })
  })
})
