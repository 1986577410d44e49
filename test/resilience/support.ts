import { randomUUID } from 'node:crypto'
import { vi } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'

export const OPENING = 'The mill stands by the river, and its wheel turns all day. '
export const REST = 'At night it rests.'

// These tests start one process after another, which a busy machine does slowly.
vi.setConfig({ testTimeout: 120_000 })

export const waitUntil = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 })

/**
 * Lets tests play the model by hand, side by side. Each `converse()` gives a new question as `message`, and `next()`
 * resolves with the reply to its next model call, whose request is `body`.
 */
export function playModel(...providers) {
  const waiting = new Map()
  for (const provider of providers) {
    provider.script = (reply, body) => {
      const asked = body.messages.findLast(({ role, content }) => role === 'user' && !askedStart(content))
      waiting.get(asked.content).push(Object.assign(following(reply, body), { body }))
    }
  }
  return function converse() {
    const message = randomUUID()
    const unanswered = []
    const next = () => waitUntil(() => unanswered.shift())
    waiting.set(message, unanswered)
    return {
      message,
      unanswered,
      next,
      /** Asks, and resolves once the asker has read `OPENING`. */
      async begin(user, request = {}, headers = {}) {
        const reading = await user.open({ message, ...request }, headers)
        const reply = (await next()).text(OPENING)
        await reading.until(OPENING)
        return { reading, reply, ...reading.ids }
      },
    }
  }
}

/** Asked to go on, the reply's `text` starts as it was told. `stray` writes only what it is given. */
export function following(reply, { messages }) {
  let start = askedStart(messages.at(-1).content ?? '')
  reply.stray = reply.text.bind(reply)
  reply.text = (...deltas) => {
    if (start) reply.stray(start)
    start = undefined
    return reply.stray(...deltas)
  }
  return reply
}

/** Starts a stack whose model is played by hand, with one user. A busy machine does not make it refuse questions. */
export async function startPlayed(start, options = {}) {
  const patient = (config) => ({ ...config, limits: { eventLoopDelayMs: 60_000, ...config?.limits } })
  const { config } = options
  const stack = await start({
    ...options,
    config: (provider) => patient(typeof config === 'function' ? config(provider) : config),
  })
  return { stack, user: await stack.user(), converse: playModel(stack.provider) }
}

/** The same with a second instance. `other` is the same user, there. */
export async function startPair(start, options) {
  const played = await startPlayed(start, options)
  const second = await played.stack.addApi()
  return { ...played, second, other: await played.user.at(second.url) }
}

export function seams(reading) {
  return reading.all('metadata').flatMap((metadata) => metadata.continued ?? [])
}

export function toolStatuses(reading) {
  return reading.all('tool').map((tool) => tool.status)
}

export async function readWhole(user, answerId, lastEventId) {
  return (await user.follow(answerId, lastEventId)).closed
}

/** Asks one more question in a session, and resolves with its ending. */
export async function askAgain(user, converse, sessionId) {
  const { reading, reply } = await converse().begin(user, { sessionId })
  reply.finish()
  return (await reading.closed).ending
}
