import type { ConnectionState, StreamOptions } from '@millrace/protocol/client'
import { signal } from '@preact/signals'

/** Streams are cut in the ordinary course of things, as when a token runs out, and are back within this time. */
const GRACE_MS = 1500

/** Whether any of the page's streams has lost its connection. */
export class LinkStatus {
  readonly lost = signal(false)
  readonly #down = new Set<AbortSignal>()
  #timer: number | undefined

  /** Options for a stream that lasts until `until` is aborted. */
  watch(until: AbortSignal): StreamOptions {
    until.addEventListener('abort', () => this.#set(until, 'open'))
    return { signal: until, onConnection: ({ status }) => this.#set(until, status) }
  }

  #set(stream: AbortSignal, status: ConnectionState['status']): void {
    if (status === 'open') this.#down.delete(stream)
    else this.#down.add(stream)
    if (this.#down.size > 0) {
      this.#timer ??= setTimeout(() => {
        this.lost.value = true
      }, GRACE_MS)
    } else {
      clearTimeout(this.#timer)
      this.#timer = undefined
      this.lost.value = false
    }
  }
}
