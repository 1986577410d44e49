import { createDice } from './dice.ts'

const WORDS = ['mill', 'race', ' ', '\n', '\n\n', '語', '🙂', '🙃', 'é', 'data:', '"', '\\']

/** What the model will say to a question, and what its client will do. `steps` has a text for each model call. */
export function planFor(seed, number) {
  const dice = createDice(seed, 'plan', number)
  // Numbered words, so that no text repeats itself by chance.
  const write = (opening) =>
    Array.from({ length: dice.between(10, 50) }, (_, index) => ` ${dice.pick(WORDS)}${index}`).reduce(
      (text, word) => text + word,
      `${opening} ${number}:`,
    )
  const tool = dice.pick([undefined, undefined, undefined, undefined, 'look', 'change'])
  return {
    number,
    tool,
    steps: tool ? [write('Before'), write('Then')] : [write('Answer')],
    // Slow answers are still being written when a frozen instance wakes, and live to meet several faults.
    tokenGapMs: dice.chance(0.2) ? 500 : 60,
    approves: dice.chance(0.8),
    stops: dice.chance(0.03),
    followsUp: dice.chance(0.3),
    // Some clients leave a frozen instance, and some are still there when it wakes.
    silenceMs: dice.pick([2000, 40_000]),
  }
}
