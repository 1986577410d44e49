import { setTimeout as sleep } from 'node:timers/promises'
import { audit, endingOf } from './audit.ts'
import { createClients } from './clients.ts'
import { createDice } from './dice.ts'
import { startFleet } from './fleet.ts'
import { planFor } from './plan.ts'

const ROUND_MS = 2000
/** On a slow machine the run takes longer, and does not pile up work. */
const MOST_UNANSWERED = 400

/**
 * Asks questions at a steady pace, with one fault in the middle of each round. Faults overlap, except on one target.
 * The seed fixes the questions, the texts and the faults; where exactly a fault lands is up to the machine.
 */
export async function runChaos({ seed, answers, faults, onRound = () => {} }) {
  const fleet = await startFleet(seed)
  const asked = []
  const struck = []
  let answered = 0
  let sightings
  let violations
  try {
    const ask = await createClients(fleet)
    const askUpTo = async (rounds) => {
      const gapMs = (ROUND_MS * faults) / answers
      while (asked.length < (answers * rounds) / faults) {
        const hasRoom = asked.length - answered < MOST_UNANSWERED
        if (hasRoom) asked.push(ask(planFor(seed, asked.length)).finally(() => answered++))
        await sleep(gapMs)
      }
    }
    const recoveries = new Map()
    const deck = []
    for (let round = 0; round < faults; round++) {
      const dice = createDice(seed, 'fault', round)
      if (deck.length === 0) deck.push(...dice.shuffle(fleet.faults))
      const { name, targets, strike } = deck.pop()
      const target = dice.pick(targets)
      await recoveries.get(target)
      await askUpTo(round + 0.5)
      const recovery = strike(dice, target).catch((error) => fleet.surprises.push(`${name}: ${error.message}`))
      recoveries.set(target, recovery)
      struck.push(name)
      await askUpTo(round + 1)
      onRound(struck.length, asked.length)
    }
    sightings = await Promise.all(asked)
    await Promise.all(recoveries.values())
    violations = await audit(sightings, fleet)
  } finally {
    await fleet.close()
  }

  const { stock = [], own = [] } = Object.groupBy(sightings, ({ plan }) => (plan.stockClient ? 'stock' : 'own'))
  const events = own.flatMap((seen) => seen.events)
  return {
    answers: sightings.length,
    endings: tally(own.map(({ answer }) => endingOf(answer))),
    stockClients: tally(
      stock.map(({ error, lostRelay }) => (error ? (lostRelay ? 'lost the relay' : 'told of a failure') : 'answered')),
    ),
    faults: tally(struck),
    pickUps: tally(events.flatMap(({ type, data }) => (type === 'metadata' && data.continued) || [])),
    toolCalls: tally(own.flatMap(({ answer }) => answer.tools.map((tool) => tool.status))),
    reconnections: own.reduce((sum, seen) => sum + seen.reconnections, 0),
    violations: [...violations, ...fleet.surprises],
  }
}

function tally(names) {
  const counts = {}
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1
  return counts
}
