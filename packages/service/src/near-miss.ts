/**
 * The known name that was probably meant, whatever its letter case. Two edits would turn a short name into quite another
 * word, and a `prefix` that all of them share does not make one longer.
 *
 * @example
 * findMeant('tenant', ['tokens', 'tenants']) // 'tenants'
 */
export function findMeant(name: string, known: readonly string[], prefix = ''): string | undefined {
  const within = (most: number): string | undefined =>
    known.find((one) => {
      const edits = Math.min(most, one.replace(prefix, '').length > 5 ? 2 : 1)
      return isWithin(edits, name.toLowerCase(), one.toLowerCase())
    })
  return within(0) ?? within(1) ?? within(2)
}

/** The end of a refusal of an unknown name. Empty if no known one is near it. */
export function didYouMean(name: string, known: readonly string[]): string {
  const meant = findMeant(name.replace(/[-_ ]/g, ''), known)
  return meant ? `; did you mean ${meant}?` : ''
}

/** An edit is a letter that is added, dropped, changed, or swapped with the next. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (a === b) return true
  if (a[0] === b[0]) return isWithin(edits, a.slice(1), b.slice(1))
  if (edits === 0) return false
  const skipping = (ofA: number, ofB: number): boolean => isWithin(edits - 1, a.slice(ofA), b.slice(ofB))
  return skipping(1, 0) || skipping(0, 1) || skipping(1, 1) || (a[0] === b[1] && a[1] === b[0] && skipping(2, 2))
}
