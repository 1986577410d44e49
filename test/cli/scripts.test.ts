import { chmodSync, cpSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { root } from '../support/programs.ts'
import { run } from './command.ts'

test("scripts/start runs the command in the caller's folder, with its arguments and input", async () => {
  const folder = makeFolder({
    'check out/scripts/setup': '#!/bin/sh\ncat >/dev/null\n',
    'check out/apps/cli/dist/main.js':
      "console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2), require('fs').readFileSync(0, 'utf8')]))",
  })
  onTestFinished(folder.close)
  const scripts = join(folder.path, 'check out/scripts')
  chmodSync(join(scripts, 'setup'), 0o755)
  for (const name of ['start', 'millrace', 'toolchain.sh']) cpSync(join(root, 'scripts', name), join(scripts, name))

  const { stdout } = await run(['a b'], { cwd: folder.path, command: ['check out/scripts/start'], input: 'piped' })
  expect(JSON.parse(stdout)).toEqual([realpathSync(folder.path), 'start', 'a b', 'piped'])
})
