import { ROWS } from '../support/going-on.ts'
import { stockClients } from '../support/stock-clients.ts'
import { createDice } from './dice.ts'

const WORDS = ['mill', 'race', ' ', '\n', '\n\n', '語', '🙂', '🙃', 'é', 'data:', '"', '\\']

/** What the model will say to a question, and what its client will do. `steps` has a text for each model call. */
export function planFor(seed, number) {
  const dice = createDice(seed, 'plan', number)
  const row = dice.pick(ROWS)
  // Equal rows among the words, so that a right continuation often looks like a repeat.
  const piece = () => (dice.chance(0.3) ? row.repeat(dice.between(1, 3)) : ` ${dice.pick(WORDS)}`)
  const write = (opening) =>
    Array.from({ length: dice.between(4, 20) }, piece).reduce((text, word) => text + word, `${opening} ${number}:`)
  const tool = dice.pick([undefined, undefined, undefined, undefined, 'look', 'change'])
  const stops = dice.chance(0.03)
  const isStock = tool !== 'change' && !stops && dice.chance(0.3)
  return {
    number,
    stockClient: isStock ? dice.pick(Object.keys(stockClients)) : undefined,
    tool,
    steps: tool ? [write('Before'), write('Then')] : [write('Answer')],
    // Slow answers are still being written when a frozen instance wakes, and live to meet several faults.
    tokenGapMs: dice.chance(0.2) ? 500 : 60,
    strays: dice.chance(0.3),
    approves: dice.chance(0.8),
    stops,
    followsUp: dice.chance(0.3),
    // Some clients leave a frozen instance, and some are still there when it wakes.
    silenceMs: dice.pick([2000, 40_000]),
  }
}
