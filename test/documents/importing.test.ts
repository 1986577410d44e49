import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { describeEachStore } from '../support/stores.ts'
import { reader, searchOrEcho } from './support.ts'

const FILES = 100

describeEachStore('importing a folder', (start) => {
  test('instances that start together store each file once, and a damaged index is built again', async () => {
    const folder = makeFolder()
    onTestFinished(folder.close)
    const stack = await start({ script: searchOrEcho, env: { MILLRACE_KNOWLEDGE_DIR: folder.path } })
    await stack.api.close()
    for (let file = 0; file < FILES; file++) writeFileSync(join(folder.path, `${file}.txt`), `Note word${file}x`)
    for (const suffix of ['', '-wal'])
      writeFileSync(join(stack.dataDir, `search-index-1.db${suffix}`), 'damaged'.repeat(99))

    const [other] = await Promise.all([stack.databaseUrl && stack.addApi(), stack.restartApi()])
    for (const { url } of [stack.api, other ?? stack.api]) {
      const user = await reader(url, await stack.user())
      expect((await user.search('word0x word99x')).paths.sort()).toEqual(['0.txt', '99.txt'])
    }
    expect(await stack.query('select text from passages')).toHaveLength(FILES)
  })
})
