import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { inheritedEnv, root } from '../support/programs.ts'

export const main = join(root, 'apps/cli/dist/main.js')

/**
 * Runs the built command with only the given variables. `stdout` and `stderr` grow as it runs, and `exited` resolves
 * with the same object and its `code`. Standard input stays open unless there is `input`.
 */
export function launch(
  args,
  { env = {}, cwd = undefined, input = undefined, command = [process.execPath, main] } = {},
) {
  const child = spawn(command[0], [...command.slice(1), ...args], { cwd, env: { ...inheritedEnv, ...env } })
  const running = { child, stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      running[name] += text
    })
  }
  child.stdin.on('error', () => {})
  if (input !== undefined) child.stdin.end(input)
  running.exited = once(child, 'close').then(([code]) => Object.assign(running, { code }))
  return running
}

export function run(args, options = {}) {
  return launch(args, { input: '', ...options }).exited
}
