import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { expect, test } from 'vitest'
import { cutPassages, read } from './read.ts'

const folder = process.env.MILLRACE_TEST_DOCUMENTS

// The folder holds real files, each beside a `NAME.reference` with another program's reading of it.
test.runIf(folder)("95% of the words of real files' references reach their passages, in every format", async () => {
  const wordsOf = (text) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/<!--.*?-->/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  const shares = []
  for (const reference of readdirSync(folder).filter((name) => name.endsWith('.reference'))) {
    const name = reference.replace('.reference', '')
    const reading = await read(name, readFileSync(join(folder, name)))
    const found = new Set(
      wordsOf([reading.title, ...cutPassages(reading).map(({ section, text }) => `${section} ${text}`)].join(' ')),
    )
    const words = wordsOf(readFileSync(join(folder, reference), 'utf8'))
    shares.push({ format: extname(name), share: words.filter((word) => found.has(word)).length / words.length })
  }
  expect(shares.length).toBeGreaterThan(0)
  for (const [format, files] of Map.groupBy(shares, ({ format }) => format)) {
    const mean = files.reduce((sum, { share }) => sum + share, 0) / files.length
    console.log(`${format}: ${(100 * mean).toFixed(1)}% over ${files.length} files`)
    expect(mean, format).toBeGreaterThanOrEqual(0.95)
  }
})
