import { setTimeout as sleep } from 'node:timers/promises'
import { TOKENS_A_SECOND } from '../rig/answer.ts'
import { Connection } from '../rig/connection.ts'
import { median } from '../rig/figures.ts'
import { Lanes, openQuietStreams, Streams, startPacedStreams, warmUp } from '../rig/load.ts'
import { cpuNs, familyCpuNs, loadCoreIdleNs, residentBytes } from '../rig/machine.ts'
import { SHORT_BODY } from '../rig/mock-wires.ts'
import { timeFirstToken } from '../rig/protocols.ts'

// A scenario's `measure(rig, target, seconds)` loads one contender for one round, and gives its figures.
// It may bring a `warmUp` of its own, with the same parameters.

export const unlessOverloaded = (error) => (error.status === 503 ? undefined : Promise.reject(error))

/** Starts counting, and returns what gives the figures since then. */
export function startMeter({ pid, databasePid }, countDone) {
  const read = () => ({
    database: databasePid && familyCpuNs(databasePid),
    cpu: pid && familyCpuNs(pid),
    own: cpuNs(process.pid),
    idle: loadCoreIdleNs(),
    wall: performance.now() * 1e6,
    done: countDone(),
  })
  const before = read()
  return () => {
    const after = read()
    const [database, cpu, own, idle, wall, done] = Object.keys(before).map((name) => after[name] - before[name])
    return {
      perSecond: (done / wall) * 1e9,
      cpuUs: cpu / done / 1000,
      databaseCpuUs: database / done / 1000,
      mockAndLoadCpuUs: own / done / 1000,
      contenderBusy: cpu / wall,
      loadBusy: Math.max(0, 1 - idle / wall),
    }
  }
}

async function measureStreams(streams, target, seconds) {
  streams.forgetDelays()
  const readMeter = startMeter(target, () => streams.count)
  await sleep(seconds * 1000)
  const figures = { ...readMeter(), delayMs: streams.delayMs(50), delayP99Ms: streams.delayMs(99) }
  await streams.stop()
  return figures
}

/** `lengths` are as for `answerLength`. */
export function paced(count, lengths) {
  return {
    async measure(rig, target, seconds) {
      const figures = await measureStreams(await startPacedStreams(rig, target, count, lengths), target, seconds)
      return { ...figures, streams: count, deliveredShare: figures.perSecond / (count * TOKENS_A_SECOND) }
    },
  }
}

export const burst = {
  async measure(rig, target, seconds) {
    const streams = new Streams(rig, target, { count: 20 })
    await sleep(400)
    return measureStreams(streams, target, seconds)
  },
}

/** Users who each ask again as soon as their one-token answer has ended. */
export function questions(count) {
  return {
    async measure(rig, target, seconds) {
      const streams = new Streams(rig, target, { count, tokens: 1 })
      await sleep(400)
      const readMeter = startMeter(target, () => streams.answered)
      await sleep(seconds * 1000)
      const figures = readMeter()
      await streams.stop()
      return figures
    },
  }
}

/** Two loads on one process, for contenders that are slow to start. */
export function streamsThenQuestions(count, lengths) {
  return {
    measure: async (rig, target, seconds) => ({
      streams: await paced(count, lengths).measure(rig, target, seconds),
      questions: await questions(count).measure(rig, target, seconds / 2),
    }),
  }
}

const FEWEST_STREAMS = 10
const MOST_STREAMS = 5000
const PRECISION = 1.07

/** Searches for the most streams that are all served, with the median delay under a limit. */
export function capacity(mostDelayMs) {
  const lastFound = new WeakMap()
  return {
    hasNoColdRound: true,
    async warmUp(rig, target, seconds) {
      await warmUp(rig, target, seconds * 1000)
      await paced(200).measure(rig, target, seconds)
    },
    async measure(rig, target, seconds) {
      const stride = lastFound.has(target) ? 1.06 : 1.6
      let count = lastFound.get(target) ?? 320
      let best = { streams: 0, perSecond: 0 }
      let tooMany = Number.POSITIVE_INFINITY
      let loadBusy
      while (tooMany / best.streams > PRECISION && count >= FEWEST_STREAMS && count <= MOST_STREAMS) {
        const figures = await paced(count)
          .measure(rig, target, seconds / 2)
          .catch(unlessOverloaded)
        if (figures?.delayMs < mostDelayMs && figures.deliveredShare > 0.95) best = figures
        else [tooMany, loadBusy] = [count, figures?.loadBusy]
        if (best.streams === 0) count = Math.floor(count / stride)
        else count = Math.ceil(Math.min(best.streams * stride, Math.sqrt(best.streams * tooMany)))
        if (count === tooMany) break
      }
      if (best.streams > 0) lastFound.set(target, best.streams)
      // If the load saturated on the step that failed, it is the load's limit that was found.
      return { ...best, loadBusy: loadBusy ?? best.loadBusy }
    },
  }
}

export function quiet(count) {
  return {
    // A heap that has once grown would hide what the next round needs.
    needsNewProcess: true,
    async measure(rig, target) {
      await warmUp(rig, target, 300)
      const before = residentBytes(target.pid)
      const readMeter = startMeter(target, () => 0)
      const streams = await openQuietStreams(rig, target, count)
      await sleep(1000)
      const figures = { loadBusy: readMeter().loadBusy, kilobytes: (residentBytes(target.pid) - before) / count / 1000 }
      await streams.stop()
      return figures
    },
  }
}

export const shortRequests = {
  async measure({ issuer }, target, seconds) {
    let done = 0
    const lanes = new Lanes(target, { count: 50 }, async (connection) => {
      let body = ''
      await connection.send({ path: '/v1/models', token: issuer.nextToken() }, (text) => {
        body += text
      })
      if (body !== SHORT_BODY) throw new Error(`Wrong reply: ${body}`)
      done++
    })
    await sleep(400)
    const readMeter = startMeter(target, () => done)
    await sleep(seconds * 1000)
    const figures = readMeter()
    await lanes.stop()
    return figures
  },
}

/**
 * From writing a question to reading its first token, while ten other answers run. Each bearer token asks twice: when
 * its signature has yet to be checked, and when that is known.
 */
export const firstToken = {
  async measure(rig, target, seconds) {
    const others = await startPacedStreams(rig, target, 10)
    using connection = new Connection(target)
    const waitForToken = async (token) => {
      await sleep(Math.random() * 20)
      const answer = rig.mock.plan({ tokens: 3, paceMs: 10 })
      return timeFirstToken(connection, answer, { token, protocol: target.protocol })
    }
    const [withNew, withKnown] = [[], []]
    const readMeter = startMeter(target, () => withNew.length)
    for (const end = performance.now() + seconds * 1000; performance.now() < end; ) {
      const token = await rig.issuer.newToken()
      withNew.push(await waitForToken(token))
      withKnown.push(await waitForToken(token))
    }
    const { loadBusy } = readMeter()
    await others.stop()
    return { loadBusy, firstTokenMs: median(withNew), knownCallerMs: median(withKnown) }
  },
}
