import type { ToolUpdate } from '../events.ts'
import type { Answer } from '../replies.ts'
import type { ClientTool, ToolResultRequest } from '../requests.ts'
import { RefusalError } from './errors.ts'
import { answerPath } from './paths.ts'
import type { Transport } from './transport.ts'

/**
 * A tool that runs in your program.
 *
 * @example
 * client.ask({ message: 'What time is it?', tools: [{ name: 'clock', run: () => new Date().toString() }] })
 */
export interface LocalTool extends ClientTool {
  /**
   * Gives text or JSON for the model, which is told the message of whatever is thrown. `input` is what the model wrote,
   * so check it. Without `run`, answer the call yourself with `sendToolResult`.
   */
  run?(input: Record<string, unknown>, context: { callId: string; signal: AbortSignal | undefined }): unknown
}

/** Runs each of an answer's calls to local tools once, and delivers the results. */
export class ToolRunner {
  readonly #transport: Transport
  readonly #tools: LocalTool[]
  readonly #signal: AbortSignal | undefined
  /** Kept, so that a delivery which failed is repeated without the call. */
  readonly #results = new Map<string, Promise<ToolResultRequest>>()

  constructor(transport: Transport, tools: LocalTool[], signal: AbortSignal | undefined) {
    this.#transport = transport
    this.#tools = tools
    this.#signal = signal
  }

  /** Does nothing unless the call waits for one of these tools. Rejects if the result could not be delivered. */
  async answer(answerId: string, call: ToolUpdate): Promise<void> {
    const { callId, name, status } = call
    const tool = this.#tools.find((one) => one.name === name)
    if (status !== 'awaiting_client' || !tool?.run) return
    const path = answerPath(answerId)
    const signal = this.#signal
    // The event may be a replay, of a call that was answered or given up long ago.
    const { tools } = await this.#transport.json<Answer>({ method: 'GET', path, signal })
    if (!tools.some((now) => now.callId === callId && now.status === status && now.expiresAt)) return

    const running = this.#results.get(callId) ?? runTool(tool, call, signal)
    this.#results.set(callId, running)
    await deliverResult(await running, (body) =>
      this.#transport.read({ method: 'POST', path: `${path}/tool-results`, body, signal }),
    )
  }
}

/** Never rejects: what the tool throws is its outcome. */
export async function runTool(tool: LocalTool, call: ToolUpdate, signal?: AbortSignal): Promise<ToolResultRequest> {
  const { callId } = call
  try {
    const value = await tool.run?.(call.arguments as Record<string, unknown>, { callId, signal })
    return { callId, result: typeof value === 'string' ? value : (JSON.stringify(value) ?? '') }
  } catch (error) {
    return { callId, error: error instanceof Error ? error.message : String(error) }
  }
}

/** In place of a result that the server refuses, the model is told why. */
export async function deliverResult(
  outcome: ToolResultRequest,
  send: (body: ToolResultRequest) => Promise<unknown>,
): Promise<void> {
  const { callId } = outcome
  await send(outcome)
    .catch((error) => (isRefusal(error, 400, 413) ? send({ callId, error: error.message }) : Promise.reject(error)))
    // The stream tells what became of a call that no longer waits.
    .catch((error) => isRefusal(error, 409) || Promise.reject(error))
}

function isRefusal(error: unknown, ...statuses: number[]): error is RefusalError {
  return error instanceof RefusalError && statuses.includes(error.status)
}
