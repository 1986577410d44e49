import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { reservePort } from '../support/ports.ts'
import { root } from '../support/programs.ts'

/** Small, so that a few turns outgrow it. */
export const WINDOW_TOKENS = 2048
const BRIEF_THOUGHT = ['--reasoning-budget', '16', '--reasoning-budget-message', '... I will answer now.\n']
const SHORT_AND_QUIET = [...BRIEF_THOUGHT, '--n-predict', '70', '--log-verbosity', '0']

/** Starts llama.cpp's server as the README does, downloads included. With one slot, a prompt always gets one reply. */
export async function startLlama(model, threads) {
  const port = await reservePort()
  const flags = ['--port', port, '--threads', threads, '--parallel', 1, '--temp', 0]
  const child = spawn(join(root, 'scripts/local-model'), [model, ...flags.map(String), ...SHORT_AND_QUIET], {
    env: { ...process.env, MKL_NUM_THREADS: threads, LLAMA_ARG_CTX_SIZE: WINDOW_TOKENS },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  const exited = once(child, 'close')
  process.once('exit', () => child.kill('SIGKILL'))
  const url = `http://127.0.0.1:${port}`
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`The server of ${model} did not start`)
    await sleep(200)
  }
  const props = await (await fetch(`${url}/props`)).json()
  return {
    model,
    url,
    takesTools: props.chat_template_caps.supports_tools,
    reasons: props.chat_template.includes('<think>'),
    async close() {
      child.kill('SIGKILL')
      await exited
    },
  }
}
