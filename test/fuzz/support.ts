import * as fc from 'fast-check'

/** Checks a property. `MILLRACE_TEST_RUNS=20000` makes a long run of it. */
export function forAll(...argumentsOfProperty) {
  return fc.assert(fc.asyncProperty(...argumentsOfProperty), { numRuns: Number(process.env.MILLRACE_TEST_RUNS ?? 60) })
}

/** Text made of the pieces that mean something to a parser, with any other character among them. */
export function textOf(...pieces) {
  const other = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })
  return fc.string({ unit: fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, other), maxLength: 14 })
}

export const cuts = fc.array(fc.nat())

/** Splits text or bytes at some `cuts`. */
export function split(whole, places) {
  const ends = [...places.map((place) => place % (whole.length + 1)).sort((a, b) => a - b), whole.length]
  return ends.map((end, at) => whole.slice(ends[at - 1] ?? 0, end))
}
