import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { makeFolder } from '../../support/folders.ts'
import { formatNumber, median } from '../rig/figures.ts'
import { startPacedStreams } from '../rig/load.ts'
import { sum } from '../rig/machine.ts'
import { launchBoth } from '../rig/millrace.ts'
import { CYCLE, texts } from '../rig/texts.ts'
import { atMost, PROGRAMS, readVitals, report, withSlack } from './vitals.ts'

const SAMPLES = 20
const COLLECTION_GAP_MS = 5000
const BYTES_A_TOKEN = Buffer.byteLength(texts.english.join('')) / CYCLE
/** Leaves room for each answer's question, indexes and page ends, and none for a row for each token. */
const MOST_STORE_BYTES_A_TEXT_BYTE = 3

const folderBytes = (path) => sum(readdirSync(path).map((name) => statSync(join(path, name)).size))

/** Steady streams through relay and API. The first quarter warms up, and the last is compared with the second. */
export async function soak(rig) {
  const { count = 200, seconds = 20 * 60 } = rig.options
  const data = await rig.scope.own(makeFolder())
  const api = { env: { MILLRACE_DATA_DIR: data.path } }
  const programs = await launchBoth(rig, rig.scope, { label: 'soak', watched: true, api })
  const streams = await startPacedStreams(rig, programs, count)
  programs.beginProfile()

  const samples = []
  const startedAt = performance.now()
  while (samples.length < SAMPLES) {
    const dueAt = startedAt + ((samples.length + 1) / SAMPLES) * seconds * 1000
    if (samples.length < SAMPLES / 4) await collectGarbageUntil(dueAt, programs)
    await streams.until(() => performance.now() >= dueAt, Number.POSITIVE_INFINITY)
    const sizes = { storeMB: folderBytes(data.path) / 1e6, textMB: (streams.count * BYTES_A_TOKEN) / 1e6 }
    const sample = { ...sizes, ...(await readVitals(programs)) }
    const [relay, api, store] = [sample.relay.heapMB, sample.api.heapMB, sample.storeMB].map(formatNumber)
    console.error(`${samples.push(sample)} of ${SAMPLES}: relay's heap ${relay} MB, API's ${api} MB, store ${store} MB`)
  }
  await streams.stop()
  report('soak', rig, [...judge(samples), { title: 'complete answers', found: streams.answered }], { samples })
}

/**
 * Each full collection makes about a megabyte more of V8's young generation resident, until all of it is. The samples'
 * own collections would otherwise look like a leak.
 */
async function collectGarbageUntil(dueAt, programs) {
  while (performance.now() + COLLECTION_GAP_MS < dueAt) {
    await sleep(COLLECTION_GAP_MS)
    for (const name of PROGRAMS) programs[name].signal('SIGURG')
  }
}

function judge(samples) {
  const quarter = SAMPLES / 4
  const [early, late] = [samples.slice(quarter, 2 * quarter), samples.slice(-quarter)]
  const flat = (name, figure, title) => {
    const [before, after] = [early, late].map((part) => median(part.map((sample) => sample[name][figure])))
    return atMost(`${name}, ${title}`, withSlack(before), after)
  }
  const grown = (figure) => samples.at(-1)[figure] - early[0][figure]
  return [
    ...PROGRAMS.flatMap((name) => [
      flat(name, 'heapMB', 'heap and buffers, MB'),
      flat(name, 'residentMB', 'resident MB'),
    ]),
    atMost('store, bytes for each byte of text', MOST_STORE_BYTES_A_TEXT_BYTE, grown('storeMB') / grown('textMB')),
  ]
}
