import { createHistogram } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { ANSWER_TOKENS, TOKENS_A_SECOND } from './answer.ts'
import { Connection } from './connection.ts'
import { answerLength } from './lengths.ts'
import { ask } from './protocols.ts'

const DRAIN_MS = 90_000
const SETTLE_MS = 500

export const PACE_MS = 1000 / TOKENS_A_SECOND

/** Connections that each repeat a task until they are stopped. They start `gapMs` apart, or connect at once and ask so. */
export class Lanes {
  #connections = []
  #stopping = false
  #failure
  #ended

  constructor(target, { count, gapMs = 0, connectsAtOnce }, task) {
    const run = async (lane) => {
      const due = sleep(lane * gapMs)
      if (!connectsAtOnce) await due
      if (this.#stopping) return
      using connection = new Connection(target)
      this.#connections.push(connection)
      await due
      for (let turn = 0; !this.#stopping; turn++) await task(connection, lane, turn)
    }
    const fail = (error) => {
      // A refusal may be an expected sign of overload, and must not hide a wrong answer.
      if (!this.#failure || this.#failure.status) this.#failure = error
    }
    this.#ended = Promise.all(Array.from({ length: count }, (_, lane) => run(lane).catch(fail)))
  }

  /** Waits until the condition holds, and rejects as soon as a task has failed. */
  async until(condition, mostMs = DRAIN_MS) {
    const deadline = performance.now() + mostMs
    while (!condition()) {
      if (performance.now() > deadline) this.#failure ??= new Error('The load made no progress')
      if (this.#failure) await this.stop()
      await sleep(20)
    }
  }

  /** Lets the running tasks end, and rejects if any task ever failed. */
  async stop() {
    this.#stopping = true
    const deadline = setTimeout(() => {
      for (const { socket } of this.#connections) socket.destroy(new Error('A reply never ended'))
    }, DRAIN_MS)
    await this.#ended
    clearTimeout(deadline)
    if (this.#failure) throw this.#failure
  }
}

/** Users who ask again as soon as their answer has ended. Every answer is checked. `plan` is as for `Answer`. */
export class Streams extends Lanes {
  /** Tokens that have been read. */
  count = 0
  answered = 0
  #delays = createHistogram()
  #running = new Set()
  #firstAnswers = []

  constructor({ mock, issuer }, target, { count, gapMs, connectsAtOnce, tokens = ANSWER_TOKENS, spread, ...plan }) {
    const onToken = (delayMs) => {
      this.count++
      this.#delays.record(Math.max(1, Math.round(delayMs * 1000)))
    }
    super(target, { count, gapMs, connectsAtOnce }, async (connection, lane, turn) => {
      const length = plan.holds ? tokens : answerLength({ tokens, spread }, lane, turn)
      const answer = mock.plan({ ...plan, tokens: length, onToken })
      if (turn === 0) this.#firstAnswers.push(answer)
      this.#running.add(answer)
      await ask(connection, answer, { token: issuer.nextToken(), protocol: target.protocol })
      this.#running.delete(answer)
      this.answered++
    })
  }

  /** How many users have had a first token. */
  get started() {
    return this.#firstAnswers.filter((answer) => answer.received > 0).length
  }

  forgetDelays() {
    this.#delays.reset()
  }

  delayMs(percentile) {
    return this.#delays.percentile(percentile) / 1000
  }

  stop() {
    for (const answer of this.#running) answer.finish()
    return super.stop()
  }
}

/**
 * Streams at the pace of a model. Resolves once all have started. A saturated server is slow to accept connections, and
 * would be measured with fewer streams than the others, so all are connected before the load is there.
 */
export async function startPacedStreams(rig, target, count, lengths) {
  const gapMs = Math.max(400 / count, 1.5)
  const streams = new Streams(rig, target, { count, gapMs, connectsAtOnce: true, paceMs: PACE_MS, ...lengths })
  await streams.until(() => streams.started === count)
  await sleep(SETTLE_MS)
  return streams
}

/** Streams that fall silent after their first words. Resolves once all those have arrived. */
export async function openQuietStreams(rig, target, count, { gapMs = 1.5 } = {}) {
  const tokens = 5
  const streams = new Streams(rig, target, { count, gapMs, tokens, paceMs: PACE_MS, holds: true })
  await streams.until(() => streams.count === count * tokens)
  return streams
}

/** Many short answers, so that the code which asks and ends is compiled as in a server that has run for hours. */
export async function warmUp(rig, target, ms) {
  const streams = new Streams(rig, target, { count: 8, tokens: 10, paceMs: 1 })
  await sleep(ms)
  await streams.stop()
}
