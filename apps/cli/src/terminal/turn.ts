import { type Answer, type AskRequest, type Client, RefusalError, type ToolUpdate } from '@millrace/protocol/client'
import { AnswerView } from './answer-view.ts'
import { awaitSignIn, type Paster } from './sign-in.ts'

/** Decides on a tool call. The signal aborts when the answer is being stopped. */
export type Approver = (call: ToolUpdate, signal: AbortSignal) => Promise<boolean>

/** One question and its answer. */
export class Turn {
  readonly #client: Client
  readonly #view: AnswerView
  readonly #stopping = new AbortController()
  readonly #leaving = new AbortController()
  #answerId: string | undefined

  constructor(client: Client, showsText = true) {
    this.#client = client
    this.#view = new AnswerView(showsText)
  }

  get wasInterrupted(): boolean {
    return this.#stopping.signal.aborted
  }

  /** Resolves with the answer as far as it got. It is still `running` only after a second interruption. */
  async run(request: AskRequest, approve: Approver, paste?: Paster): Promise<Answer> {
    const { signal } = this.#leaving
    const stream = this.#client.ask(request, { signal })
    try {
      for await (const event of stream) {
        this.#view.show(event)
        if (event.type === 'session') {
          this.#answerId = event.data.answerId
          if (this.wasInterrupted) this.#stop()
        } else if (event.type === 'tool' && event.data.status === 'awaiting_approval') {
          await this.#decide(stream.answer.answerId, event.data, approve)
        } else if (event.type === 'tool' && event.data.status === 'awaiting_sign_in') {
          await this.#signIn(stream.answer.answerId, event.data, paste)
        }
      }
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      this.#view.endLine()
    }
    return stream.answer
  }

  /** The first call stops the answer on the server. The second gives up waiting for that. */
  interrupt(): void {
    if (this.wasInterrupted) {
      this.#leaving.abort()
    } else {
      this.#stopping.abort()
      this.#stop()
    }
  }

  #stop(): void {
    if (!this.#answerId) return
    this.#client.stop(this.#answerId, { signal: this.#leaving.signal }).catch(() => {
      this.#view.note('The answer could not be stopped, and may still be running.')
      this.#leaving.abort()
    })
  }

  async #signIn(answerId: string, call: ToolUpdate, paste: Paster | undefined): Promise<void> {
    const { signal } = this.#stopping
    const isOver = async (): Promise<boolean> => {
      const { tools } = await this.#client.getAnswer(answerId, { signal })
      return tools.find(({ callId }) => callId === call.callId)?.status !== call.status
    }
    const outcome = await awaitSignIn(this.#client, { url: call.url ?? '', paste, isOver }, signal)
    if (outcome === 'declined') await this.#decide(answerId, call, async () => false)
  }

  async #decide(answerId: string, call: ToolUpdate, approver: Approver): Promise<void> {
    const approve = !this.wasInterrupted && (await approver(call, this.#stopping.signal))
    if (this.wasInterrupted) return
    try {
      await this.#client.decide(answerId, { callId: call.callId, approve }, { signal: this.#leaving.signal })
    } catch (error) {
      // Another client decided first, or the time ran out. The stream says how it went.
      if (!(error instanceof RefusalError && error.status === 409)) throw error
    }
  }
}
