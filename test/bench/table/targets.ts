// A target compares Millrace's figure with a peer's. One without `isMet` only shows the ratio.
// `leastLead` is how many times better than the peer Millrace must be, for the chart.

export const timesLess = (times, aim) => ({
  text: `${times} times less${aim ? `, aiming at ${aim}` : ''}`,
  compare: (ours, theirs) => theirs / ours,
  isMet: (ratio) => ratio >= times,
  leastLead: times,
})

export const timesMore = (times) => ({ ...timesLess(times), text: `${times} times more`, compare: (a, b) => a / b })

export const within = (times) => ({
  text: `within ${times} times`,
  compare: (a, b) => a / b,
  isMet: (ratio) => ratio <= times,
  leastLead: 1 / times,
})

export const addsUnder = (ms) => ({
  text: `under ${ms} ms added`,
  unit: ' ms added',
  compare: (a, b) => a - b,
  isMet: (added) => added < ms,
})

export const sooner = { ...timesLess(1), text: 'sooner', isMet: (ratio) => ratio > 1 }

export const noTarget = { compare: timesLess().compare }
