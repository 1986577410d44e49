import { type Citation, Client, MillraceError, type ModelList, RefusalError } from '@millrace/protocol/client'
import { computed, type Signal, signal } from '@preact/signals'
import { type Account, home } from '../sign-in/account.ts'
import { Conversation } from './conversation.ts'
import { LinkStatus } from './link-status.ts'
import { chosenModel } from './preferences.ts'
import { SessionList } from './session-list.ts'

const RECOVER_AFTER_MS = 3000

export function sessionHref(sessionId?: string): string {
  return `#/${sessionId ?? ''}`
}

function sessionInAddressBar(): string | undefined {
  return /^#\/([\w-]+)$/.exec(location.hash)?.[1]
}

/** Everything that a signed-in page knows, kept current by the change stream. */
export class Chat {
  readonly account: Account
  readonly client: Client
  readonly list: SessionList
  readonly conversation: Signal<Conversation>
  readonly link = new LinkStatus()
  readonly notice = signal('')
  readonly openSource = signal<Citation | undefined>(undefined)
  readonly models = signal<ModelList['data']>([])
  /** The model of a new chat. */
  readonly model = computed(() => {
    const models = this.models.value
    return (models.find(({ id }) => id === chosenModel.value) ?? models.find((model) => model.default))?.id
  })
  readonly #onSignedOut: (reason: string) => void
  #connection = new AbortController()
  #recovery: number | undefined

  constructor(account: Account, onSignedOut: (reason: string) => void) {
    this.account = account
    this.#onSignedOut = onSignedOut
    this.client = new Client({ url: home, token: account.token, resumeRetries: Number.POSITIVE_INFINITY })
    this.list = new SessionList(this.client, (error) => this.recover(error))
    this.conversation = signal(new Conversation(this, sessionInAddressBar()))
    addEventListener('hashchange', () => this.#open(sessionInAddressBar()))
    addEventListener('online', () => this.#connect())
    document.addEventListener('visibilitychange', () => this.#connect())
    void this.#connect()
  }

  isShowing(conversation: Conversation): boolean {
    return conversation === this.conversation.value && !this.#connection.signal.aborted
  }

  showInAddressBar(conversation: Conversation): void {
    if (conversation === this.conversation.value) history.replaceState(null, '', sessionHref(conversation.sessionId))
  }

  /** Leaves a session that no longer exists. */
  forget(conversation: Conversation): void {
    if (conversation !== this.conversation.value) return
    this.#open(undefined)
    this.showInAddressBar(this.conversation.value)
    if (!conversation.session.value) this.notice.value = 'That chat was deleted, or belongs to someone else.'
  }

  /** Runs what the user asked for, and tells them if it fails. Resolves with whether it worked. */
  attempt(action: Promise<unknown>): Promise<boolean> {
    return action.then(
      () => true,
      (error) => {
        this.report(error)
        return false
      },
    )
  }

  report(error: unknown): void {
    if (!this.#endsSignIn(error)) this.notice.value = (error as Error).message
  }

  /** After a failure that no user is waiting on: starts over soon, which reads everything afresh. */
  recover(error: unknown): void {
    if (this.#endsSignIn(error)) return
    if (error instanceof RefusalError && !error.retryable && error.status !== 404) this.report(error)
    this.#recovery ??= setTimeout(() => this.#connect(), RECOVER_AFTER_MS)
  }

  #endsSignIn(error: unknown): boolean {
    const refused = error instanceof RefusalError && error.status === 401
    if (!refused && !(error instanceof MillraceError && /^(signed_out|invalid_token)$/.test(error.code))) return false
    this.#disconnect()
    this.#onSignedOut(error.message)
    return true
  }

  #open(sessionId: string | undefined): void {
    this.conversation.value.follower.leave()
    this.conversation.value = new Conversation(this, sessionId)
    this.notice.value = ''
    void this.conversation.value.read()
  }

  #disconnect(): void {
    clearTimeout(this.#recovery)
    this.#recovery = undefined
    this.#connection.abort()
    this.conversation.value.follower.leave()
  }

  async #connect(): Promise<void> {
    this.#disconnect()
    // HTTP/1.1 gives a browser six connections for all of its tabs, so a hidden tab holds none.
    if (document.hidden) return
    this.#connection = new AbortController()
    const { signal } = this.#connection
    try {
      for await (const change of this.client.changes(this.link.watch(signal))) {
        this.list.refresh()
        this.conversation.value.onChange(change)
        if (change.type === 'ready') this.models.value = (await this.client.listModels({ signal })).data
      }
    } catch (error) {
      if (!signal.aborted) this.recover(error)
    }
  }
}
