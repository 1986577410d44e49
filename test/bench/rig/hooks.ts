// Loaded into a Millrace program, only to profile it or to weigh its heap.
import { writeFileSync } from 'node:fs'
import { Session } from 'node:inspector'
import { isMainThread } from 'node:worker_threads'

function profileUntilExit() {
  const session = new Session()
  session.connect()
  session.post('Profiler.enable')
  session.post('Profiler.setSamplingInterval', { interval: 250 })
  session.post('Profiler.start')
  process.on('exit', () => {
    session.post('Profiler.stop', (_, { profile }) => writeFileSync(process.env.BENCH_PROFILE, JSON.stringify(profile)))
  })
}

if (isMainThread) process.once('SIGUSR2', profileUntilExit).on('SIGURG', () => globalThis.gc())
