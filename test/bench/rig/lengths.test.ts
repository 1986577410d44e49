import { expect, test } from 'vitest'
import { answerLength } from './lengths.ts'

const LANES = 2000

test.for([0, 50, 150])(
  "the benchmark's answers, within %i of 200 tokens, end at a steady rate from the start",
  (spread) => {
    const endingsByWindow = new Array(8).fill(0)
    for (let lane = 0; lane < LANES; lane++) {
      for (let turn = 0, at = 0; at < 400; turn++) {
        const length = answerLength({ tokens: 200, spread }, lane, turn)
        if (turn > 0 && Math.abs(length - 200) > spread) expect.fail(`An answer has ${length} tokens`)
        at += length
        if (at <= 400) endingsByWindow[Math.floor((at - 1) / 50)]++
      }
    }
    for (const endings of endingsByWindow) expect(Math.abs(endings / (LANES / 4) - 1)).toBeLessThan(0.1)
  },
)
