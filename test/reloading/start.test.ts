import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { launch, run } from '../cli/command.ts'
import { makeFolder } from '../support/folders.ts'
import { startProvider } from '../support/mock-provider.ts'
import { outcomesIn, RELOADED, reload, withModel } from './harness.ts'

test('"millrace start" reloads both programs or neither, and outlives signals during its start', async () => {
  const provider = await startProvider()
  const folder = makeFolder({ 'millrace.yaml': '{}' })
  const configFile = join(folder.path, 'millrace.yaml')
  const options = { cwd: folder.path, env: { MILLRACE_CONFIG: configFile, PORT: '0' } }
  const started = launch(['start'], options)
  onTestFinished(async () => {
    started.child.kill('SIGKILL')
    await started.exited
    await provider.close()
    folder.close()
  })
  const program = {
    configFile,
    signal: (name) => started.child.kill(name),
    get lines() {
      return started.stderr.split('\n').slice(0, -1)
    },
  }
  // The secret is written before either program starts.
  const secret = () => readFileSync(join(folder.path, 'data/auth-secret'), 'utf8')
  await expect.poll(secret, { interval: 5 }).toBeTruthy()
  writeFileSync(configFile, JSON.stringify(withModel(provider, 'first')))
  program.signal('SIGHUP')
  await expect.poll(() => outcomesIn(program.lines)).toMatchObject([RELOADED])

  const refused = await reload(program, withModel(provider, 'second', { relay: { maxStreams: 0 } }))
  expect(refused.cause).toMatch(/^relay\.maxStreams/)
  expect((await run(['ask', 'Hi'], options)).stdout).toBe('Hello\n')
  expect(provider.requests.at(-1).body).toMatchObject({ model: 'first' })
  // The manual was only there for the offline model to quote.
  expect(provider.requests.at(-1).body.tools).toBeUndefined()

  await reload(program, withModel(provider, 'second', { relay: { maxBodyBytes: 5 } }))
  expect((await run(['ask', 'Hi'], options)).stderr).toMatch(/5 bytes/)
})
