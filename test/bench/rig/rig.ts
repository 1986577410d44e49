import { chmodSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolder } from '../../support/folders.ts'
import { startIssuer } from './issuer.ts'
import { describeMachine, moveToLoadCore } from './machine.ts'
import { startMock } from './mock.ts'

export const resultsFolder = join(import.meta.dirname, '../results')

/** Closes, in reverse order, whatever it was given to own. */
export class Scope extends AsyncDisposableStack {
  async own(starting) {
    return this.adopt(await starting, (thing) => thing.close())
  }
}

/** Seeded stores are large, and long runs are often interrupted. */
function removeTemporaryFilesOnExit() {
  const folder = makeFolder()
  // PostgreSQL may run as another user.
  chmodSync(folder.path, 0o711)
  process.env.TMPDIR = folder.path
  process.on('exit', folder.close).on('SIGINT', () => process.exit(130))
}

/** What every benchmark needs: the options, the mock and the users, all on the load's core. */
export async function startRig(scope, options) {
  moveToLoadCore()
  removeTemporaryFilesOnExit()
  mkdirSync(resultsFolder, { recursive: true })
  return { options, scope, mock: await scope.own(startMock()), issuer: await scope.own(startIssuer()) }
}

export function saveResults(name, { options }, results) {
  const path = join(resultsFolder, `${name}.json`)
  const run = { date: new Date().toISOString(), machine: describeMachine(), options }
  writeFileSync(path, `${JSON.stringify({ ...run, results }, null, 2)}\n`)
  console.log(`\n${run.machine}\nTook ${Math.round(process.uptime())} s. Results are in ${path}`)
}

/** Those that `--only` names, or all. */
export function select(all, only) {
  const unknown = only?.find((name) => !all.some((item) => item.name === name))
  if (unknown) throw new Error(`There is no ${unknown}. Choose from: ${all.map(({ name }) => name).join(', ')}`)
  return all.filter(({ name }) => only?.includes(name) ?? true)
}
