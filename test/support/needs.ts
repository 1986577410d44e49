import { existsSync, globSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/**
 * The path of a program from outside npm, or undefined, so that `describe.skipIf` reports its tests as skipped.
 * CI installs these programs, and there a missing one is a failure.
 */
export function findProgram(name, folderPatterns = []) {
  const folders = [...globSync(folderPatterns).sort().reverse(), ...process.env.PATH.split(delimiter), '/usr/sbin']
  const path = folders.map((folder) => join(folder, name)).find(existsSync)
  if (path) return path
  if (process.env.MILLRACE_TEST_REQUIRE_PROGRAMS) throw new Error(`${name} is not installed`)
  console.warn(`Skipping the tests that need ${name}: it is not installed`)
}
