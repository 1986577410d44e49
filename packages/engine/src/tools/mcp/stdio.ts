import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { kill } from 'node:process'
import { deserializeMessage, type JSONRPCMessage, ProtocolErrorCode } from '@modelcontextprotocol/client'
import { waitAtMost } from '../../yield.ts'
import type { Endpoint, ServerTransport } from './endpoint.ts'
import { ProcessEnded, tooLarge } from './failure.ts'
import { LineReader } from './line-reader.ts'
import { sealMessage } from './seal.ts'
import type { LocalServerSettings } from './settings.ts'

/** How long a process gets to end after its input closes, and again after SIGTERM. */
const GRACE_MS = 1000
const KEPT_OUTPUT_LENGTH = 16_000
const SHOWN_OUTPUT_LENGTH = 1000
/** A shorter setting is a flag or a number, and hiding it would garble the output. */
const SHORTEST_SECRET = 8

/** A server that is started here. Its environment is `settings.env`, and nothing else. */
export function stdioEndpoint(settings: LocalServerSettings, maxResponseBytes: number): Endpoint {
  return { isLocal: true, createTransport: () => new StdioTransport(settings, maxResponseBytes) }
}

/** The official transport passes on variables from `process.env`, rounds long numbers, and leaves `npx`'s children running. */
class StdioTransport implements ServerTransport {
  onmessage?: (message: JSONRPCMessage) => void
  onclose?: () => void
  ending: ProcessEnded | undefined
  readonly #settings: LocalServerSettings
  readonly #maxBytes: number
  #child: ChildProcessWithoutNullStreams | undefined
  #ended: Promise<void> = Promise.resolve()
  #closing: Promise<void> | undefined
  /** What it wrote to stderr. Dropped at its first call, since from then on it may quote a conversation. */
  #output: string | undefined = ''

  constructor(settings: LocalServerSettings, maxBytes: number) {
    this.#settings = settings
    this.#maxBytes = maxBytes
  }

  async start(): Promise<void> {
    if (this.#closing) throw new Error('closed')
    const { command, args, env, cwd } = this.#settings
    // In a process group of its own, so that whatever it starts can be ended with it.
    const child = spawn(command, args, { env, cwd, detached: true })
    this.#ended = this.#watch(child)
    await once(child, 'spawn')
    this.#child = child
    const lines = new LineReader(this.#maxBytes, {
      line: (line) => this.#receive(line),
      tooLong: (start, end) => this.#refuse(start, end),
    })
    child.stdout.on('data', (chunk) => lines.push(chunk))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (this.#output !== undefined) this.#output = (this.#output + text).slice(-KEPT_OUTPUT_LENGTH)
    })
    // A write fails only when the process is gone, which its exit reports.
    child.stdin.on('error', () => {})
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && message.method === 'tools/call') this.#output = undefined
    this.#child?.stdin.write(`${JSON.stringify(message)}\n`)
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop()
    return this.#closing
  }

  end(): Promise<void> {
    return this.close()
  }

  async #stop(): Promise<void> {
    this.#child?.stdin.end()
    const term = setTimeout(() => this.#signal('SIGTERM'), GRACE_MS)
    const kill = setTimeout(() => this.#signal('SIGKILL'), 2 * GRACE_MS)
    await this.#ended
    clearTimeout(term)
    clearTimeout(kill)
  }

  async #watch(child: ChildProcessWithoutNullStreams): Promise<void> {
    const drained = new Promise((resolve) => child.once('close', resolve))
    try {
      const [code, signal] = await once(child, 'exit')
      this.#signal('SIGKILL')
      // Its last reply may still be in the pipe, which a daemon that it started could hold open for ever.
      await waitAtMost(GRACE_MS, drained)
      for (const pipe of child.stdio) pipe?.destroy()
      this.ending = new ProcessEnded(`the server's process ended with ${signal ?? `code ${code}`}`, this.#shownOutput())
    } catch (error) {
      const advice =
        'check that "command" names one program on PATH, with its arguments in "args", and that any "cwd" exists'
      this.ending = new ProcessEnded(
        `the server could not be started (${(error as NodeJS.ErrnoException).code})`,
        advice,
      )
    }
    this.#child = undefined
    this.onclose?.()
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child?.pid) kill(-this.#child.pid, signal)
    } catch {
      // The whole group has ended already.
    }
  }

  #receive(line: string): void {
    let message: JSONRPCMessage
    try {
      message = deserializeMessage(sealMessage(line))
    } catch {
      // Many servers print a banner, or their log, among their messages.
      return
    }
    this.onmessage?.(message)
  }

  /** Fails the one request whose reply was too long. Its id comes before the result, or after it. */
  #refuse(start: string, end: string): void {
    const id = /^\s*\{[^{]*"id":\s*(\d+)/.exec(start)?.[1] ?? /"id":\s*(\d+)[^{}]*\}\s*$/.exec(end)?.[1]
    const error = { code: ProtocolErrorCode.InternalError, message: tooLarge(this.#maxBytes).message }
    if (id) this.onmessage?.({ jsonrpc: '2.0', id: Number(id), error })
  }

  /** With the name of each setting in place of its value, which may be a secret. */
  #shownOutput(): string {
    const { args, env } = this.#settings
    const settings = [...Object.entries(env), ...args.map((arg, index) => [`args[${index}]`, arg] as const)]
    return settings
      .filter(([, value]) => value.length >= SHORTEST_SECRET)
      .sort(([, a], [, b]) => b.length - a.length)
      .reduce((output, [name, value]) => output.replaceAll(value, `<${name}>`), this.#output ?? '')
      .trim()
      .slice(-SHOWN_OUTPUT_LENGTH)
  }
}
