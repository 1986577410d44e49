export function largest(values: Float32Array): number {
  let most = 0
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!
  return most
}

/** The places of the `count` largest values that are above `floor`, largest first. */
export function top(values: Float32Array, count: number, floor: number): number[] {
  const byValue = (a: number, b: number): number => values[b]! - values[a]! || a - b
  const places: number[] = []
  for (let at = 0, toBeat = floor; at < values.length; at++) {
    if (!(values[at]! > toBeat) || places.push(at) < 2 * count) continue
    places.sort(byValue).length = count
    toBeat = values[places[count - 1]!]!
  }
  return places.sort(byValue).slice(0, count)
}
