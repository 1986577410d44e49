import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { main } from '../cli/command.ts'
import { makeFolder } from '../support/folders.ts'
import { root } from '../support/programs.ts'

const STARTED = /is running|"msg":"listening"/

/**
 * Follows a page of docs/guides in an empty folder, with `ports` in place of the page's own. A block's label says what to
 * do with it:
 *
 * - `file=NAME` is saved.
 * - `sh` is run, and must succeed.
 * - `sh server` is left running once it has started.
 * - `sh untested` downloads something, and is skipped.
 * - `text` has lines that the command before it must have printed.
 */
export async function followGuide(name, ports) {
  const page = readFileSync(join(root, 'docs/guides', name), 'utf8')
  const folder = makeInstalledFolder()
  let printed = ''
  for (const [, label, block] of page.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)) {
    const code = block.replace(/\b\d{4}\b/g, (number) => ports[number] ?? number)
    const file = /file=(.+)/.exec(label)?.[1]
    if (file) writeFileSync(join(folder, file), code)
    else if (label === 'sh') printed = await run(code, folder)
    else if (label === 'sh server') await startServer(code, folder)
    else if (label === 'text') for (const line of code.trim().split('\n')) expect(printed).toContain(line)
    else expect(['', 'sh untested']).toContain(label)
  }
}

/** As after `npm install`, but linked to this checkout. */
function makeInstalledFolder() {
  const { path, close } = makeFolder({ 'package.json': '{"type": "module"}' })
  onTestFinished(close)
  const modules = join(path, 'node_modules')
  mkdirSync(modules)
  symlinkSync(root, join(modules, 'millrace'))
  for (const name of ['hono', '@hono', 'zod']) symlinkSync(join(root, 'node_modules', name), join(modules, name))
  mkdirSync(join(path, 'bin'))
  writeFileSync(join(path, 'bin/millrace'), `#!/bin/sh\nexec node "${main}" "$@"\n`, { mode: 0o755 })
  return path
}

function openShell(code, cwd) {
  const PATH = [join(cwd, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter)
  const options = { cwd, env: { PATH, PORT: '0' }, stdio: ['ignore', 'pipe', 'pipe'], detached: true }
  const child = spawn('bash', ['-e', '-o', 'pipefail', '-c', `exec 2>&1\n${code}`], options)
  const shell = { output: '', status: undefined }
  child.stdout.setEncoding('utf8').on('data', (text) => {
    shell.output += text
  })
  shell.closed = once(child, 'close').then(([status]) => Object.assign(shell, { status }))
  onTestFinished(async () => {
    if (shell.status === undefined) process.kill(-child.pid, 'SIGKILL')
    await shell.closed
  })
  return shell
}

async function run(code, folder) {
  const { status, output } = await openShell(code, folder).closed
  expect(status, output).toBe(0)
  return output
}

async function startServer(code, folder) {
  const shell = openShell(code, folder)
  await expect.poll(() => shell.output).toMatch(STARTED)
  const url = /"url":"(.+?)"/.exec(shell.output)?.[1]
  if (url) await expect.poll(async () => (await fetch(`${url}/readyz`)).status).toBe(200)
}
