import { createInterface, type Interface } from 'node:readline'
import { setImmediate } from 'node:timers/promises'
import { visibleJson } from '@millrace/protocol'
import { oneLine } from './printable.ts'
import type { Paster } from './sign-in.ts'
import type { Approver } from './turn.ts'

/** Reads what the user types, or lines that are piped in. Prompts go to standard error. */
export class Prompter {
  readonly #readline: Interface
  readonly #lines: string[] = []
  #isClosed = false
  #wake: (() => void) | undefined

  constructor(onInterrupt: () => void) {
    const terminal = Boolean(process.stdin.isTTY && process.stderr.isTTY)
    this.#readline = createInterface({ input: process.stdin, output: process.stderr, terminal, crlfDelay: Infinity })
      .on('SIGINT', onInterrupt)
      .on('line', (line) => {
        this.#lines.push(line)
        this.#wake?.()
      })
      .on('close', () => {
        this.#isClosed = true
        this.#wake?.()
      })
  }

  /** Undefined at the end of the input. Lines that are pasted together are one question. */
  async question(): Promise<string | undefined> {
    await this.#waitForLine(process.stdin.isTTY ? '\n> ' : '', 0)
    if (!process.stdin.isTTY || this.#lines.length === 0) return this.#lines.shift()
    await setImmediate()
    return this.#lines.splice(0).join('\n')
  }

  readonly approve: Approver = async (call, signal) => {
    process.stderr.write(`Arguments: ${visibleJson(call.arguments ?? {})}\n`)
    // What was typed before the question was shown cannot be an answer to it.
    const typedAhead = process.stdin.isTTY ? this.#lines.length : 0
    await this.#waitForLine(`Run ${oneLine(call.name)}? [y/N] `, typedAhead, signal)
    if (!process.stdin.isTTY) process.stderr.write('\n')
    return /^y(es)?$/i.test(this.#lines.splice(typedAhead, 1)[0]?.trim() ?? '')
  }

  readonly paste: Paster = async (signal) => {
    const typedAhead = process.stdin.isTTY ? this.#lines.length : 0
    await this.#waitForLine('Paste what the last page shows, or press Enter to decline: ', typedAhead, signal)
    if (!process.stdin.isTTY || signal.aborted) process.stderr.write('\n')
    return signal.aborted ? undefined : this.#lines.splice(typedAhead, 1)[0]
  }

  close(): void {
    this.#readline.close()
  }

  async #waitForLine(prompt: string, index: number, signal?: AbortSignal): Promise<void> {
    if (this.#isClosed) return
    this.#readline.setPrompt(prompt)
    this.#readline.prompt(true)
    if (this.#lines.length > index) return
    await new Promise<void>((resolve) => {
      this.#wake = resolve
      signal?.addEventListener('abort', () => resolve())
    })
  }
}
