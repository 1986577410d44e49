import { exec } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { following } from '../resilience/support.ts'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startProvider } from '../support/mock-provider.ts'
import { findProgram } from '../support/needs.ts'
import { authEnv, signToken } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'
import { launch, run } from './command.ts'

function newFolder(files) {
  const folder = makeFolder(files)
  onTestFinished(folder.close)
  return folder.path
}

async function start(cwd, env = {}) {
  const running = launch(['start'], { cwd, env: { PORT: '0', ...env } })
  onTestFinished(async () => {
    running.child.kill('SIGKILL')
    await running.exited
  })
  await expect.poll(() => running.stdout + running.stderr).toMatch(/curl[\s\S]*\n$/)
  const [url] = running.stdout.match(/http:\/\/127\.0\.0\.1:\d+/)
  return Object.assign(running, { url, token: running.stdout.match(/#token=(\S+)/)?.[1] })
}

test.skipIf(!findProgram('curl'))('with no settings, what it prints gives a cited answer from the manual', async () => {
  const cwd = newFolder()
  const server = await start(cwd)
  const banner = server.stdout

  const { stdout: stream } = await promisify(exec)(banner.match(/curl .*/)[0], { env: { PATH: process.env.PATH } })
  for (const name of ['session', 'tool', 'citation', 'usage', 'done']) expect(stream).toContain(`event: ${name}\n`)
  const [asked, signed, elsewhere, second] = await Promise.all([
    run(['ask', 'How do I resume a stream?'], { cwd }),
    run(['token'], { cwd }),
    // The same server, under an address that the command does not know for this machine's.
    run(['ask', '--url', server.url.replace('127.0.0.1', '[::ffff:127.0.0.1]'), 'Hello'], { cwd }),
    run(['start'], { cwd, env: { PORT: '0' } }),
  ])
  expect(asked).toMatchObject({ code: 0, stdout: expect.stringContaining('Last-Event-ID') })
  expect(asked.stderr).toMatch(/^\[1\] .*\.md\)$/m)
  const user = await createUser(server.url, {}, signed.stdout.trim())
  expect((await user.get('/v1/sessions')).sessions).toHaveLength(2)
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no token') })
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^MILLRACE_DATA_DIR: another process.*\n$/) })

  for (const name of ['auth-secret', 'millrace.db', 'millrace.db-wal', 'millrace.db-shm']) {
    expect(statSync(join(cwd, 'data', name)).mode & 0o777, name).toBe(0o600)
  }
  expect(server).toMatchObject({ stdout: banner, stderr: '' })
})

test('Ctrl-C ends it mid-answer, and the next start finishes the answer for the same token', async () => {
  const cwd = newFolder()
  const provider = await startProvider((reply) => reply.text('One'))
  onTestFinished(provider.close)
  const env = { ...provider.env, MILLRACE_LOG_LEVEL: 'debug' }
  const first = await start(cwd, env)
  const user = await createUser(first.url, {}, first.token)
  const reading = await (await user.open('Count')).until('One')

  first.child.kill('SIGINT')
  expect((await first.exited).code).toBe(0)
  expect((await reading.closed).aborted).toBe(true)
  await expect(fetch(first.url)).rejects.toThrow()
  expect(first.stderr).toContain('"msg":"request"')
  expect(first.stderr).not.toContain(first.token)

  provider.script = (reply, body) => following(reply, body).text(' two').finish()
  const second = await start(cwd, env)
  const whole = await (await (await user.at(second.url)).follow(reading.ids.answerId)).closed
  expect(whole.text).toBe('One two')
  expect(provider.requests[0].body.tools).toBeUndefined()
})

test("it honours the user's own documents and keys", async () => {
  const cwd = newFolder({ 'notes/printer.md': '# Printer\n\nThe toner is in the basement.' })
  const server = await start(cwd, { ...authEnv, MILLRACE_KNOWLEDGE_DIR: 'notes' })
  const reading = await (await createUser(server.url, {}, await signToken())).ask('Where is the toner?')
  expect(reading.all('citation').map(({ path }) => path)).toEqual(['printer.md'])
  expect(existsSync(join(cwd, 'data/auth-secret'))).toBe(false)
})

test("with the user's own issuer, the folder's secret opens nothing", async () => {
  const issuers = [{ name: 'own', issuer: 'own', audience: 'own', secret: authEnv.MILLRACE_AUTH_SECRET }]
  const cwd = newFolder({ 'data/auth-secret': 'x'.repeat(40), 'config.json': JSON.stringify({ auth: { issuers } }) })
  const [signed, server] = await Promise.all([run(['token'], { cwd }), start(cwd, { MILLRACE_CONFIG: 'config.json' })])
  expect(server.token).toBeUndefined()
  const user = await createUser(server.url, {}, signed.stdout.trim())
  expect([signed.code, (await user.send('GET', '/v1/models')).status]).toEqual([0, 401])
})

test('a port in use gets one line', async () => {
  const taken = await serve()
  onTestFinished(taken.close)
  expect(await run(['start'], { cwd: newFolder(), env: { PORT: String(taken.port) } })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: `HOST, PORT: cannot listen on port ${taken.port} of 127.0.0.1 (it is in use)\n`,
  })
})
