/**
 * The pause after a number of failures in a row, counted from 0. It doubles each time, up to `longestMs`. Up to a
 * quarter is taken off at random, so that those who failed together do not try again together.
 */
export function backoffMs(failures: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** failures, longestMs) * (1 - Math.random() / 4)
}
