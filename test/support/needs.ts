import { existsSync, globSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/**
 * The path of a program from outside npm, or undefined, so that `describe.skipIf` reports its tests as skipped.
 * Of several names, the first that is installed counts.
 * CI installs these programs, and there a missing one is a failure.
 */
export function findProgram(names, folderPatterns = []) {
  const folders = [...globSync(folderPatterns).sort().reverse(), ...process.env.PATH.split(delimiter), '/usr/sbin']
  const paths = [names].flat().flatMap((one) => folders.map((folder) => join(folder, one)))
  const [path, name] = [paths.find(existsSync), [names].flat().join(' or ')]
  if (path) return path
  if (process.env.MILLRACE_TEST_REQUIRE_PROGRAMS) throw new Error(`${name} is not installed`)
  console.warn(`Skipping the tests that need ${name}: it is not installed`)
}
