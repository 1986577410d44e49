import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../support/loopback.ts'
import { root } from '../support/programs.ts'
import { authEnv } from '../support/tokens.ts'

test.each([
  ['died', (log) => log.destroy()],
  ['stalled', (log) => log.pause()],
])('a program whose log reader has %s goes on serving, and still exits when told to', async (_, breakReader) => {
  const upstream = await serve((_request, response) => response.end())
  onTestFinished(upstream.close)
  const relay = spawn(process.execPath, [join(root, 'apps/site-relay/dist/main.js')], {
    env: { ...authEnv, PORT: '0', MILLRACE_UPSTREAM_URL: upstream.url },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  onTestFinished(() => relay.kill('SIGKILL'))
  const { url } = JSON.parse((await once(relay.stdout, 'data'))[0])
  breakReader(relay.stdout)

  for (let count = 0; count < 1000; count++) {
    const reply = await fetch(`${url}/v1/${'long'.repeat(50)}`)
    expect((await reply.json()).code).toBe('missing_token')
  }
  relay.kill('SIGTERM')
  expect(await once(relay, 'exit')).toEqual([0, null])
})
