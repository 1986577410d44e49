// A stream with a mock of its own, on a thread of its own, so that nothing the benchmark does is taken for a stall.
import { once } from 'node:events'
import { parentPort } from 'node:worker_threads'
import { Connection } from '../rig/connection.ts'
import { startMock } from '../rig/mock.ts'
import { ask } from '../rig/protocols.ts'

/** A stall is seen to within this. */
const PACE_MS = 4

const mock = await startMock()
parentPort.postMessage(mock.url)
const [{ url, ca, token }] = await once(parentPort, 'message')

let worstMs = 0
const answer = mock.plan({
  tokens: Number.POSITIVE_INFINITY,
  paceMs: PACE_MS,
  onToken(delayMs) {
    worstMs = Math.max(worstMs, delayMs)
    if (answer.received === 25) parentPort.postMessage('flowing')
  },
})

parentPort.on('message', (command) => {
  if (command === 'finish') return answer.finish()
  parentPort.postMessage(worstMs)
  worstMs = 0
})
await ask(new Connection({ url, ca }), answer, { token, fields: { model: 'bystander' } })
parentPort.postMessage(worstMs)
