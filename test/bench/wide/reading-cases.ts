import assert from 'node:assert/strict'
import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { READING_LIMITS } from '../../../packages/engine/src/knowledge/reading/limits.ts'
import { readFile } from '../../../packages/engine/src/knowledge/reading/read-file.ts'
import { report } from '../../reading/samples.ts'
import { makeFolder } from '../../support/folders.ts'
import { seedDocuments } from './seeds.ts'

let watched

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
  {
    name: 'csv-file',
    title: 'A new CSV attachment that has to be searched',
    unit: 'rows of 50 bytes',
    usual: 28_000,
    runsOnce: true,
    prepare(lab, count) {
      const row = (at) =>
        `${at},Müller ${(at * 7) % 99_991},Depot ${at % 500},${(at * 37) % 100_000}.50,2024-03-${10 + (at % 19)}`
      const rows = ['id,customer,depot,amount,date', ...Array.from({ length: count }, (_, at) => row(at))]
      const attachments = [
        { name: 'orders.csv', mediaType: 'text/csv', data: Buffer.from(rows.join('\n')).toString('base64') },
      ]
      return async () => void (await lab.ask({ tokens: 20 }, { fields: () => ({ attachments }) }))
    },
  },
  {
    name: 'folder-import',
    title: 'Importing files that appear in a watched folder',
    unit: 'documents',
    usual: 1000,
    runsOnce: true,
    async settings({ scope }, count) {
      watched = { folder: (await scope.own(makeFolder())).path, files: await seedDocuments(scope, count) }
      return { config: { documents: [{ name: 'shelf', path: watched.folder }] } }
    },
    prepare: (lab) => async () => {
      const pending = async () => (await lab.user.get('/v1/collections')).collections[0].pending
      renameSync(watched.files, join(watched.folder, 'new'))
      while ((await pending()) === 0) await sleep(20)
      const noticedAt = performance.now()
      while ((await pending()) > 0) await sleep(100)
      return performance.now() - noticedAt
    },
  },
]
