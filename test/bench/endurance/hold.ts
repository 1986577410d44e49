import { setTimeout as sleep } from 'node:timers/promises'
import { openQuietStreams } from '../rig/load.ts'
import { launchBoth } from '../rig/millrace.ts'
import { PROGRAMS, readVitals, report } from './vitals.ts'

/** Long enough for a heartbeat on every stream. */
const HOLD_SECONDS = 20

/** Opens the streams through relay and API, leaves them silent, then ends them and checks every answer. */
export async function hold(rig) {
  const { count = 8000, seconds = HOLD_SECONDS } = rig.options
  const programs = await launchBoth(rig, rig.scope, { label: 'hold', watched: true })
  const before = await readVitals(programs)
  programs.beginProfile()
  const streams = await openQuietStreams(rig, programs, count, { gapMs: 3 })
  await sleep(seconds * 1000)
  const held = await readVitals(programs)
  await streams.stop()

  const all = (title, found) => ({ title, expected: count, found, isMet: found === count })
  const checks = PROGRAMS.flatMap((name) => [
    all(`${name}, open streams`, held[name].streams),
    { title: `${name}, resident MB`, found: held[name].residentMB },
    {
      title: `${name}, resident KB a stream`,
      found: ((held[name].residentMB - before[name].residentMB) * 1000) / count,
    },
  ])
  report('hold', rig, [...checks, all('complete answers', streams.answered)], { before, held })
}
