import assert from 'node:assert/strict'
import { READING_LIMITS } from '../../../packages/engine/src/knowledge/reading/limits.ts'
import { readFile } from '../../../packages/engine/src/knowledge/reading/read-file.ts'
import { report } from '../../reading/samples.ts'

export const readingCases = [
  {
    name: 'read-pdf',
    title: 'Reading a PDF, in processor time',
    unit: 'pages',
    usual: 100,
    // 100 pages a second on one core.
    limitMs: 10_000,
    isAlone: true,
    prepare(_rig, pages) {
      const bytes = report(pages)
      return async () => {
        const before = process.cpuUsage()
        const { blocks } = await readFile(bytes, 'report.pdf', READING_LIMITS)
        const { user, system } = process.cpuUsage(before)
        assert.equal(blocks.at(-1).page, pages)
        return (user + system) / 1000
      }
    },
  },
]
