import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** A new folder that holds the given files. */
export function makeFolder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'millrace-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true })
    writeFileSync(join(path, name), content)
  }
  return { path, close: () => rmSync(path, { recursive: true, force: true }) }
}
