export const DONE = 'data: [DONE]\n\n'

export function frames(...chunks: object[]): string {
  return chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')
}

/** Writes chunks that differ only in one value: the last empty string of `chunk`. */
export function deltaFrames(chunk: object): (delta: string) => string {
  const frame = frames(chunk)
  const at = frame.lastIndexOf('""')
  const [head, tail] = [frame.slice(0, at), frame.slice(at + 2)]
  return (delta) => head + JSON.stringify(delta) + tail
}
