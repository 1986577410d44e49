import { EmbeddedChat } from '@millrace/protocol/store'
import type { MillraceChat as Public } from '../types.d.ts'

export { forgetUnsent } from '@millrace/protocol/store'

// A server that renders the page may import this too.
const Base = globalThis.HTMLElement ?? Object

export class MillraceChat extends Base implements Public {
  static readonly observedAttributes = ['url', 'assistant', 'owner', 'name']
  declare context: Public['context']
  declare tools: Public['tools']
  #token: Public['token']
  #isStale = false
  readonly #chat = new EmbeddedChat(() => ({
    url: this.getAttribute('url') ?? '',
    assistant: this.getAttribute('assistant') || undefined,
    owner: this.getAttribute('owner') ?? undefined,
    name: this.getAttribute('name') ?? undefined,
    token: this.#token ?? '',
    context: this.context,
    tools: this.tools,
  }))

  constructor() {
    super()
    // A page may have set properties before the element was defined, and such a `token` would hide the setter.
    this.context ??= []
    this.tools ??= []
    this.#token = this.token
    Reflect.deleteProperty(this, 'token')
    const root = this.attachShadow({ mode: 'open' })
    void import('./view.tsx').then(({ showChat }) => showChat(root, this.#chat))
  }

  get token(): Public['token'] {
    return this.#token
  }

  set token(token: Public['token']) {
    // Frameworks pass a new function with each render.
    const isSame = token === this.#token || (typeof token === 'function' && typeof this.#token === 'function')
    this.#token = token
    if (!isSame && !this.#chat.goesOnWith(token)) this.#restart()
  }

  connectedCallback(): void {
    this.#restart()
  }

  disconnectedCallback(): void {
    this.#restart()
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before !== after) this.#restart()
  }

  /** Changes that are made together take effect together. */
  #restart(): void {
    this.#chat.close()
    if (this.#isStale) return
    this.#isStale = true
    queueMicrotask(() => {
      this.#isStale = false
      if (this.isConnected && this.#token && this.hasAttribute('url')) void this.#chat.connect()
    })
  }
}

if (globalThis.customElements && !customElements.get('millrace-chat'))
  customElements.define('millrace-chat', MillraceChat)
