import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readSettings } from './settings.ts'
import { knownVariables } from './variables.ts'

test('the known variables are those that the source names', () => {
  const sources = globSync(join(import.meta.dirname, '../../../{apps,packages}/*/src/**/*.{ts,tsx}'))
  const named = sources
    .filter((path) => !/(\.test|service\/src\/variables)\.ts$/.test(path))
    .flatMap((path) => readFileSync(path, 'utf8').match(/MILLRACE_[A-Z_]*[A-Z]\b/g) ?? [])
  expect(knownVariables).toEqual([...new Set(named)].sort())
})

test.each([
  ['MILLRACE_AUTH_REQUIRED_SCOPE', 'did you mean MILLRACE_AUTH_REQUIRED_SCOPES?'],
  ['MILLRACE_CONFG', 'did you mean MILLRACE_CONFIG?'],
  ['MILRACE_CONFIG', 'did you mean MILLRACE_CONFIG?'],
  ['millrace_config', 'did you mean MILLRACE_CONFIG?'],
  ['MILLRACE_MODLE', 'did you mean MILLRACE_MODEL?'],
  ['MILLRACE_METRIC_PORT', 'did you mean MILLRACE_METRICS_PORT?'],
  ['MILLRACE_AUTH_GROUPS', 'see docs/identity.md'],
])('%s is refused', (name, advice) => {
  expect(() => readSettings({ [name]: '1' })).toThrow(`${name}: unknown variable; ${advice}`)
})

test.each([
  'MILLRACE_API_PORT=tcp://10.0.0.1:8787',
  'MILLRACE_AUTH_PORT=tcp://10.0.0.1:80',
  'MILLRACE_AUTH_PORT_80_TCP_ADDR=10.0.0.1',
  'MILLRACE_AUTH_SERVICE_HOST=10.0.0.1',
  'MILLRACE_MODEL_KEY=key',
  'MILLRACE_UID=1000',
  'MILLRACE_CONFG=',
])('%s is left alone', (line) => {
  expect(() => readSettings(Object.fromEntries([line.split('=')]))).not.toThrow()
})

test.each(['MILLRACE_DATA_DIR', 'MILLRACE_TLS_KEY_FILE'])('%s may not start with ~', (name) => {
  expect(() => readSettings({ [name]: '~/millrace' })).toThrow(`${name}: starts with ~`)
})
