import { effect, signal } from '@preact/signals-core'
import type { LocalTool } from '../../client/tools.ts'
import type { ClientOptions } from '../../client/transport.ts'
import type { PageContext } from '../../requests.ts'
import type { ChatStore } from '../chat-store.ts'
import { lastChatIn } from './storage.ts'
import { createBrowserStore } from './store.ts'

export interface EmbeddedChatOptions extends ClientOptions {
  /** One of `GET /v1/assistants`. Absent takes the default. */
  assistant?: string | undefined
  /** What the user has open. It goes with each question. */
  context?: PageContext[] | (() => PageContext[]) | undefined
  tools?: LocalTool[] | undefined
  /** Names the signed-in person. By default the token's claims do, so a token that is no JWT needs it. */
  owner?: string | undefined
  /** Tells apart chats of one site that have the same address and assistant. */
  name?: string | undefined
}

/** The claims by which issuers name a person and their tenant. Many others change from token to token. */
const NAMING_CLAIM = /^(iss|sub|oid|tid|uid|upn|email)$|tenant|org|user|account|workspace/i
const NO_TOKEN = 'You could not be signed in to the chat.'
const NO_OWNER = 'The chat cannot tell who is signed in: its token names nobody, and it was given no owner.'

/**
 * A chat inside another app: a store for whoever the token names, which returns to the tab's last chat after a reload.
 * `token`, `context` and `tools` are read afresh at each use. Call `connect` again when another option has changed.
 *
 * @example
 * const chat = new EmbeddedChat(() => ({ url, token: getToken, assistant: 'support' }))
 * chat.store.subscribe(render)
 * chat.connect()
 */
export class EmbeddedChat {
  /** Undefined until there is a token, and after the server has refused it. */
  readonly store = signal<ChatStore | undefined>(undefined)
  /** Why there is no store. `connect` tries again. */
  readonly problem = signal<string | undefined>(undefined)
  readonly #options: () => EmbeddedChatOptions
  #connected = new AbortController()
  #owner: string | undefined

  constructor(options: () => EmbeddedChatOptions) {
    this.#options = options
  }

  async connect(): Promise<void> {
    this.close()
    this.#connected = new AbortController()
    const { signal } = this.#connected
    try {
      const owner = this.#options().owner || ownerOf(await this.#token())
      if (signal.aborted) return
      // With no name, one person's chat would stay on screen for the next.
      if (owner === undefined) this.problem.value = NO_OWNER
      else this.#open(owner, signal)
    } catch (error) {
      if (signal.aborted) return
      // The cause is for the page's developer.
      console.error(error)
      this.problem.value = NO_TOKEN
    }
  }

  /** Whether a new token is the same person's. The chat then needs no `connect`, which would cut short what it is doing. */
  goesOnWith(token: unknown): boolean {
    return typeof token === 'string' && token !== '' && !!this.store.peek() && this.#ownerOf(token) === this.#owner
  }

  close(): void {
    this.#connected.abort()
    this.store.peek()?.close()
    this.store.value = undefined
    this.problem.value = undefined
  }

  #open(owner: string, connected: AbortSignal): void {
    this.#owner = owner
    const options = this.#options()
    const url = new URL(options.url, location.href).href
    const scope = JSON.stringify([url, options.assistant, options.name])
    const lastChat = lastChatIn(owner, scope)
    const store = createBrowserStore({
      ...options,
      url,
      scope,
      owner,
      chatId: lastChat.get(),
      token: async (refused) => {
        const token = await this.#token(refused)
        if (!connected.aborted && this.#ownerOf(token) !== owner) void this.connect()
        // One person's questions never go out with another's token.
        connected.throwIfAborted()
        return token
      },
      tools: () => this.#options().tools ?? [],
      withQuestion: () => {
        const { context } = this.#options()
        return { context: typeof context === 'function' ? context() : context }
      },
    })
    this.store.value = store
    const stop = effect(() => {
      lastChat.set(store.conversation.value.id.value)
      if (!store.problems.signedOut.value) return
      this.store.value = undefined
      this.problem.value = store.problems.signedOut.value
    })
    connected.addEventListener('abort', stop)
  }

  #ownerOf(token: string): string | undefined {
    return this.#options().owner || ownerOf(token)
  }

  async #token(refused?: string): Promise<string> {
    const { token } = this.#options()
    return typeof token === 'function' ? token(refused) : token
  }
}

/** Undefined for a token that is no JWT. */
function ownerOf(token: string): string | undefined {
  try {
    const claims = JSON.parse(atob(token.split('.')[1]?.replaceAll('-', '+').replaceAll('_', '/') ?? ''))
    const naming = Object.entries(claims).filter(([name]) => NAMING_CLAIM.test(name))
    return naming.some(([name]) => name !== 'iss') ? JSON.stringify(naming.sort()) : undefined
  } catch {
    return undefined
  }
}
