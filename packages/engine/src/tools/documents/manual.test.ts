import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parseDocument } from './document.ts'
import { PassageIndex } from './passage-index.ts'

const manual = new URL('../../../../../docs/', import.meta.url)

test.each([
  ['How do I resume a stream?', 'Resuming a stream'],
  ['How do I enable CORS?', 'CORS: calling from a page on another origin'],
])('the manual answers %s', (question, section) => {
  const index = new PassageIndex()
  for (const path of readdirSync(manual).filter((name) => name.endsWith('.md'))) {
    const { title, passages } = parseDocument(path, readFileSync(new URL(path, manual)))
    const document = { folder: 0, path, title }
    for (const passage of passages) index.add(document, passage)
  }
  expect(index.search(question, [0])[0].section).toBe(section)
})
