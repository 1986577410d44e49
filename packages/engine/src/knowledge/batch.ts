export const MOST_FILES = 32
/** Less than one stored piece of a file. */
const MOST_BYTES = 256 * 1024

/** The first file, and as many after it as are small. For a small file, most of the work is waiting for other threads. */
export function firstBatch<File extends { size: number }>(files: Iterable<File>): File[] {
  const batch: File[] = []
  let bytes = 0
  for (const file of files) {
    bytes += file.size
    if (batch.length === MOST_FILES || (batch.length > 0 && bytes > MOST_BYTES)) break
    batch.push(file)
  }
  return batch
}

/** Like `Promise.all`, but it fails only when none is still under way, so that trying again does nothing twice. */
export async function allOf(works: Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(works)) if (outcome.status === 'rejected') throw outcome.reason
}
