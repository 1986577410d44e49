// Runs an engine from start to close, and prints what it changed in the process and what it left behind.
import { createHook } from 'node:async_hooks'
import { setTimeout as sleep } from 'node:timers/promises'

function describeProcess() {
  const dispatchers = [1, 2].map((version) => Symbol.for(`undici.globalDispatcher.${version}`))
  return new Map([
    ...['fetch', 'Request', 'Response', 'Headers', ...dispatchers].map((name) => [name, globalThis[name]]),
    ...process.eventNames().map((name) => [name, process.listenerCount(name)]),
    ['env', JSON.stringify(process.env)],
  ])
}

// Node sets these up on first use.
void [process.stdout, process.stderr]
const before = describeProcess()
const resources = new Map()
createHook({
  init: (id, type) =>
    /^(Timeout|TCPWRAP|FSEVENTWRAP|WORKER|PROCESSWRAP)$/.test(type) &&
    resources.set(id, `${type} ${new Error().stack}`),
  destroy: (id) => resources.delete(id),
}).enable()

const { createMillrace } = await import('../../apps/cli/dist/index.js')
const { app, close } = await createMillrace({
  ...JSON.parse(process.argv[2]),
  shutdown: { graceSeconds: 0 },
  authenticate: () => ({ user: 'ada' }),
})
const ask = (accept) => app.request('/v1/chat', { method: 'POST', headers: { accept }, body: '{"message":"Hi"}' })
const { text } = await (await ask('application/json')).json()
const unfinished = (await ask('text/event-stream')).text().catch(() => {})
await close()
await unfinished

// undici's one clock for all its connections stops by itself, within a second of the last one.
for (let waits = 0; resources.size > 0 && waits < 40; waits++) await sleep(100).then(() => new Promise(setImmediate))
const changed = [...describeProcess()]
  .filter(([name, value]) => before.get(name) !== value)
  .map(([name]) => String(name))
console.log(JSON.stringify({ text, changed, left: [...resources.values()] }))
