import { test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { describeSqlite } from '../support/stores.ts'
import { OPENING, REST, startPlayed, waitUntil } from './support.ts'

/** Loaded into the API: each SIGUSR2 starts or ends the blocking of every turn of its event loop. */
const BURDEN = `
  let timer
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(process.env.BLOCK_MS))
  process.on('SIGUSR2', () => { timer = timer ? clearInterval(timer) : setInterval(block, 1) })`

/** Resolves with the refusal, or with undefined if the question is taken. */
async function tryAsking(user, converse) {
  const chat = converse()
  const response = await user.fetch('POST', '/v1/chat', { message: chat.message })
  if (!response.ok) return [response.status, (await response.json()).code, response.headers.has('retry-after')]
  ;(await chat.next()).finish()
  await response.text()
}

const OVERLOADED = [503, 'overloaded', true]

describeSqlite('an overloaded instance refuses questions, and finishes its answers', (start) => {
  test.concurrent.for(['instanceAnswers', 'instanceStreams'])('past %s', async (limit, { expect }) => {
    const { user, converse } = await startPlayed(start, { config: { limits: { [limit]: 1 } } })
    const { reading, reply } = await converse().begin(user)

    expect(await tryAsking(user, converse)).toEqual(OVERLOADED)
    reply.text(REST).finish()
    expect((await reading.closed).text).toBe(OPENING + REST)
    await expect.poll(() => tryAsking(user, converse)).toBeUndefined()
  })

  test.concurrent.for([200, 1100])('when its event loop takes %i ms a turn', async (milliseconds, context) => {
    const { expect, onTestFinished } = context
    const folder = makeFolder({ 'burden.cjs': BURDEN })
    onTestFinished(folder.close)
    const env = { NODE_OPTIONS: `--require "${folder.path}/burden.cjs"`, BLOCK_MS: String(milliseconds) }
    const withDefaultLimit = { limits: { eventLoopDelayMs: undefined } }
    const { stack, user, converse } = await startPlayed(start, { env, config: withDefaultLimit })
    const { reading, reply } = await converse().begin(user)
    stack.api.signal('SIGUSR2')
    // An unknown model is looked at only after the load, so this question is never taken.
    const probe = () => user.send('POST', '/v1/chat', { message: 'Busy?', model: 'none' })
    await waitUntil(async () => (await probe()).body.code === 'overloaded')

    reply.text(REST).finish()
    expect((await reading.closed).text).toBe(OPENING + REST)
    stack.api.signal('SIGUSR2')
    await expect.poll(() => tryAsking(user, converse)).toBeUndefined()
  })
})
