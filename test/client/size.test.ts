import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { root } from '../support/programs.ts'

test('the client is under 10 KB gzipped, and its parser is all that it brings', async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      lib: { entry: join(root, 'packages/protocol/dist/client.js'), formats: ['iife'], name: 'M' },
    },
  })
  const [{ code, moduleIds }] = output
  const packages = moduleIds.flatMap((id) => id.match(/.*node_modules\/([^/]+)/)?.[1] ?? [])
  expect(new Set(packages)).toEqual(new Set(['eventsource-parser']))
  expect(gzipSync(code).length).toBeLessThan(10_000)
})
