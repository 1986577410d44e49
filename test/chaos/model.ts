import { setTimeout as sleep } from 'node:timers/promises'
import { followingWays, strayingWays } from '../support/going-on.ts'
import { startProvider } from '../support/mock-provider.ts'
import { createDice } from './dice.ts'
import { planFor } from './plan.ts'

const breaks = {
  reset: (reply) => reply.response.destroy(),
  truncate: (reply) => reply.end(),
  stall: () => {},
}

/** A model that knows its whole text for each question. Asked to go on, it follows the instruction or, by plan, may stray. */
export async function startModel(seed) {
  const streaming = new Set()
  const provider = await startProvider(async (reply, { messages }) => {
    provider.requests.length = 0
    const turn = messages.slice(messages.findLastIndex(({ role, content }) => role === 'user' && /^\d+$/.test(content)))
    const plan = planFor(seed, Number(turn[0].content))
    const step = turn.some(({ role }) => role === 'tool') ? 1 : 0
    const start = turn.at(-1).role === 'user' && /<start>(.*)<\/start>/s.exec(turn.at(-1).content)?.[1]
    const written = start ? turn.at(-2).content : ''
    const rest = plan.steps[step].slice(written.length)
    const dice = createDice(seed, 'reply', plan.number, step, start)
    const way = dice.pick(Object.values(plan.strays && dice.chance(0.7) ? strayingWays : followingWays))
    const characters = [...(start ? way({ start, written, rest }) : rest)]

    streaming.add(reply)
    reply.response.on('close', () => streaming.delete(reply))
    while (characters.length > 0) {
      reply.text(characters.splice(0, dice.between(1, 20)).join(''))
      await sleep(plan.tokenGapMs)
      if (!streaming.has(reply)) return
    }
    streaming.delete(reply)
    // A model that gives up on its text makes no call either.
    const givesUp = start && [strayingWays.silent, strayingWays.onlyRepeats].includes(way)
    if (plan.tool && step === 0 && !givesUp)
      reply.calls([`chaos__${plan.tool}`, { number: plan.number }]).finish('tool_calls')
    else reply.finish()
  })

  return Object.assign(provider, {
    /** Waits for a stream to be open, and breaks up to ten. */
    async breakStreams(dice) {
      while (streaming.size === 0 && provider.server.listening) await sleep(20)
      for (const reply of [...streaming].slice(0, 10)) {
        streaming.delete(reply)
        dice.pick(Object.values(breaks))(reply)
      }
    },
  })
}
