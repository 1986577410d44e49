import { useEffect, useState } from 'preact/hooks'

/** About 8,000 tokens, which are parsed and laid out in well under a tenth of a second. */
const STEP = 32_000

/** A start of the text, which grows by a step in each frame until it is whole. A long text so holds up no task. */
export function useInSteps(text: string): string {
  const [length, setLength] = useState(STEP)
  const isWhole = length >= text.length
  // Room is made ahead of a growing text, so that it is not held back.
  const needsRoom = length < text.length + STEP / 4
  useEffect(() => {
    if (needsRoom) setLength(length + STEP)
  }, [length, needsRoom])
  return isWhole ? text : text.slice(0, length)
}
