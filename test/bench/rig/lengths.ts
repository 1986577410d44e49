const GOLDEN_RATIO = 0.618034

/**
 * How long a user's answers are, turn by turn: spread evenly within `spread` of `tokens`, and the same on every run.
 * The first is what would be left of an answer at a random moment, so that asking and ending go on at their steady
 * rate from the start.
 */
export function answerLength({ tokens, spread = 0 }, lane, turn) {
  // Each turn has a stride of its own, so that an answer's length says nothing of the next one's.
  const draw = ((lane + 1) * GOLDEN_RATIO * (turn + 1) ** Math.SQRT2) % 1
  if (turn > 0) return Math.round(tokens - spread + 2 * spread * draw)
  if (draw * tokens <= tokens - spread) return Math.ceil(draw * tokens)
  return Math.ceil(tokens + spread - Math.sqrt(4 * spread * tokens * (1 - draw)))
}
