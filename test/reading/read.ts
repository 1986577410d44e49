import { blockText } from '../../packages/engine/src/knowledge/reading/blocks.ts'
import { READING_LIMITS } from '../../packages/engine/src/knowledge/reading/limits.ts'
import { readFile } from '../../packages/engine/src/knowledge/reading/read-file.ts'

export { cutPassages } from '../../packages/engine/src/knowledge/reading/passages.ts'
export { blockText }

export const read = (name, content) => readFile(Buffer.from(content), name, READING_LIMITS)
export const lines = async (name, content) =>
  (await read(name, content)).blocks.flatMap((block) => blockText(block).split('\n'))
