import { globSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../support/programs.ts'

const read = (...path) => readFileSync(join(root, ...path), 'utf8')
const manifestOf = (folder) => JSON.parse(read(folder, 'package.json'))
const bundled = ['apps/chat-api', 'apps/site-relay', 'packages/engine', 'packages/protocol', 'packages/service']

function bundleOf(folder) {
  return globSync('dist/*.js', { cwd: join(root, folder) })
    .map((file) => read(folder, file))
    .join('\n')
}

function importedPackages(folder) {
  const imports = bundleOf(folder).matchAll(/(?:^import (?:.* from )?|\bimport\()"((?:@[\w-]+\/)?[\w:-]+)[^"]*"/gm)
  return [...new Set([...imports].map(([, name]) => name).filter((name) => !isBuiltin(name)))].sort()
}

test.each(bundled)('the root package has every dependency of %s, at the same version', (folder) => {
  // The command does not bundle the store for chat UIs.
  const { '@preact/signals-core': _, 'idb-keyval': __, ...needed } = manifestOf(folder).dependencies
  expect(manifestOf('.').dependencies).toMatchObject(needed)
})

test.each([
  ['.', 'apps/cli'],
  ['apps/chat-api', 'apps/chat-api'],
  ['apps/site-relay', 'apps/site-relay'],
  ['packages/protocol', 'packages/protocol'],
])('%s lists exactly what its build imports, and hides no library in it', (listed, built) => {
  // One peer is listed for the library that needs it, and the other is the user's to bring.
  const peers = ['@opentelemetry/api', 'react']
  const withoutPeers = (names) => names.filter((name) => !peers.includes(name))
  expect(withoutPeers(importedPackages(built))).toEqual(
    withoutPeers(Object.keys(manifestOf(listed).dependencies).sort()),
  )
  expect(bundleOf(built).match(/^\/\/#region .*node_modules.*/gm)).toBeNull()
})

test('the relay needs no database, model or protocol', () => {
  const { dependencies, devDependencies } = manifestOf('apps/site-relay')
  const names = Object.keys({ ...dependencies, ...devDependencies })
  expect(names.filter((name) => /sql|^pg$|kysely|openai|protocol/.test(name))).toEqual([])
})

test('the packages have one version and need the same Node', () => {
  const { version, engines } = manifestOf('.')
  for (const folder of [...bundled, 'apps/cli']) expect(manifestOf(folder).version).toBe(version)
  expect(manifestOf('apps/site-relay').engines).toEqual(engines)
})
