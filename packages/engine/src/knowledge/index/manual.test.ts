import { readdirSync, readFileSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { READING_LIMITS } from '../reading/limits.ts'
import { cutPassages } from '../reading/passages.ts'
import { readFile } from '../reading/read-file.ts'
import { Corpus } from './corpus.ts'
import { rank } from './ranking.ts'
import { SegmentBuilder } from './segment.ts'

const manual = new URL('../../../../../docs/', import.meta.url)
const pages = new Map()
let corpus

beforeAll(async () => {
  const builder = new SegmentBuilder()
  for (const path of readdirSync(manual).filter((name) => name.endsWith('.md'))) {
    const reading = await readFile(readFileSync(new URL(path, manual)), path, READING_LIMITS)
    pages.set(path, [...cutPassages(reading)])
    for (const passage of pages.get(path))
      builder.add({ id: path, collection: '', path, title: reading.title }, passage)
  }
  const segment = builder.build()
  corpus = new Corpus(new Map([[segment, segment.documents]]))
})

test.each([
  ['How do I resume a stream?', 'Resuming a stream'],
  ['How do I enable CORS?', 'CORS: calling from a page on another origin'],
])('the manual answers %s', (question, section) => {
  const [{ documentId, ordinal }] = rank(corpus, question, 1)
  expect(pages.get(documentId)[ordinal].section).toBe(section)
})
