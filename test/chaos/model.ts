import { setTimeout as sleep } from 'node:timers/promises'
import { startProvider } from '../support/mock-provider.ts'
import { createDice } from './dice.ts'
import { planFor } from './plan.ts'

const breaks = {
  reset: (reply) => reply.response.destroy(),
  truncate: (reply) => reply.end(),
  stall: () => {},
}

/** A model that knows its whole text for each question. Asked to go on, it continues, repeats a tail or starts again. */
export async function startModel(seed) {
  const streaming = new Set()
  const provider = await startProvider(async (reply, { messages }) => {
    provider.requests.length = 0
    const turn = messages.slice(messages.findLastIndex(({ role, content }) => role === 'user' && /^\d+$/.test(content)))
    const plan = planFor(seed, Number(turn[0].content))
    const step = turn.some(({ role }) => role === 'tool') ? 1 : 0
    const written = turn.length > 1 && turn.at(-1).role === 'user' ? [...turn.at(-2).content].length : 0
    const dice = createDice(seed, 'reply', plan.number, step, written)
    const start = dice.pick([written, 0, Math.max(0, written - dice.between(24, 60))])
    const characters = [...plan.steps[step]].slice(start)

    streaming.add(reply)
    reply.response.on('close', () => streaming.delete(reply))
    while (characters.length > 0) {
      reply.text(characters.splice(0, dice.between(1, 20)).join(''))
      await sleep(plan.tokenGapMs)
      if (!streaming.has(reply)) return
    }
    streaming.delete(reply)
    if (plan.tool && step === 0) reply.calls([`chaos__${plan.tool}`, { number: plan.number }]).finish('tool_calls')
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
