import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { nginxPath, startNginx } from '../support/nginx.ts'
import { root } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'
import { run } from './command.ts'

// Each check mostly waits, for as long as its quiet stream lasts.
vi.setConfig({ maxConcurrency: 11 })

let stack
beforeAll(async () => {
  stack = await startStack({ config: { limits: { heartbeatSeconds: 3 } } })
})
afterAll(() => stack.close())

async function doctorBehindNginx(upstream, directives) {
  const nginx = await startNginx(stack[upstream].url, directives)
  try {
    return await run(['doctor', nginx.url], { env: { MILLRACE_TOKEN: await signToken() } })
  } finally {
    await nginx.close()
  }
}

const [, snippet] = readFileSync(join(root, 'deploy/nginx.conf'), 'utf8').match(/proxy_pass .*;([^}]*)\}/)

describe.skipIf(!nginxPath).concurrent('behind nginx', () => {
  test.for([
    ['its defaults, before the API', 'api', '', []],
    ['its defaults, before the relay', 'relay', '', []],
    ['the shipped snippet', 'relay', snippet, []],
    ['forced buffering', 'relay', 'proxy_ignore_headers X-Accel-Buffering;', ['buffering']],
    ['gzip', 'relay', 'gzip on; gzip_types *;', ['compression']],
    ['a short timeout', 'relay', 'proxy_read_timeout 2s;', ['idle cut-off']],
    ['a dropped cursor', 'relay', 'proxy_set_header Last-Event-ID "";', ['Last-Event-ID']],
    ['no chunked encoding', 'relay', 'chunked_transfer_encoding off;', ['broken streams']],
  ])('with %s', async ([, upstream, directives, faults]) => {
    const { code, stdout, stderr } = await doctorBehindNginx(upstream, directives)
    expect(stdout.match(/(?<=^FAULT )[^:]+(?=.*\n +Fix: .*nginx)/gm) ?? [], stdout + stderr).toEqual(faults)
    expect(stdout.match(/^(ok|FAULT) /gm)).toHaveLength(5)
    expect(code).toBe(faults.length)
  })

  test.for([
    ['proxy_set_header Authorization "";', 'The Authorization header did not arrive'],
    ['return 302 /sign-in;', 'Redirected to'],
    ['return 200 "<html>";', 'no event stream'],
  ])('with %s it says why it cannot get through', async ([directives, cause]) => {
    const result = await doctorBehindNginx('relay', directives)
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) })
  })
})

test('the probe needs a token, is bounded, and calls no model', async () => {
  const user = await stack.user()
  expect((await fetch(`${stack.api.url}/v1/probe`)).status).toBe(401)
  expect((await user.send('GET', '/v1/probe?seconds=301')).status).toBe(400)
  const reading = await (await user.stream('GET', '/v1/probe?seconds=0.01')).closed
  expect(reading.types).toEqual(['tick', 'done'])
  expect(stack.provider.requests).toEqual([])
})
