import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram } from '../../support/needs.ts'
import { root } from '../../support/programs.ts'

const LITELLM = 'litellm[proxy]==1.108.36'

/** A contender that this machine cannot run. The table says so, and measures the others. */
export class Missing extends Error {}

export function requireProgram(name, path = findProgram(name)) {
  if (path) return path
  throw new Missing(`it needs ${name}`)
}

/** Runs `commands`, unless the file `stamp` shows that they have already installed what is `wanted`. */
function install({ cwd, stamp, wanted, commands }) {
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return
  for (const [command, ...args] of commands) {
    console.error(`Installing a peer: ${command} ${args.join(' ')}`)
    try {
      execFileSync(command, args, { cwd, stdio: 'pipe', maxBuffer: Number.POSITIVE_INFINITY })
    } catch (error) {
      console.error(error.message)
      throw new Missing('it could not be installed')
    }
  }
  writeFileSync(stamp, wanted)
}

export function installPackages(folder) {
  install({
    cwd: folder,
    stamp: join(folder, 'node_modules/.installed-lock.json'),
    wanted: readFileSync(join(folder, 'package-lock.json'), 'utf8'),
    commands: [['npm', 'ci', '--no-audit', '--no-fund']],
  })
}

/** Gives the path of its command, in a virtual environment of its own. */
export function installLiteLlm() {
  const folder = join(root, 'node_modules/.cache/litellm')
  install({
    stamp: join(folder, 'installed.txt'),
    wanted: LITELLM,
    commands: [
      [requireProgram('python3'), '-m', 'venv', '--clear', folder],
      [join(folder, 'bin/pip'), 'install', '--quiet', LITELLM],
    ],
  })
  return join(folder, 'bin/litellm')
}
