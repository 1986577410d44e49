import { writeFileSync } from 'node:fs'
import { expect } from 'vitest'

export const RELOADED = { msg: 'settings reloaded' }

export function outcomesIn(lines) {
  return lines.filter((line) => /"msg":"settings (not )?reloaded/.test(line)).map((line) => JSON.parse(line))
}

/** Rewrites a program's config file, sends SIGHUP, and resolves with the log line that tells the outcome. */
export async function reload(program, config) {
  const before = outcomesIn(program.lines).length
  writeFileSync(program.configFile, typeof config === 'string' ? config : JSON.stringify(config))
  program.signal('SIGHUP')
  await expect.poll(() => outcomesIn(program.lines).length).toBeGreaterThan(before)
  return outcomesIn(program.lines)[before]
}

/** A config file with one model of this name. */
export function withModel(provider, name, more = {}) {
  return { providers: { mock: { url: `${provider.url}/v1` } }, models: { [name]: { provider: 'mock' } }, ...more }
}
