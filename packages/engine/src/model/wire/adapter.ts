import type { ThinkTagMode } from '../chat/think-tags.ts'
import type { Dialect } from '../dialects.ts'
import type { ModelRequest, ModelSink, ProviderState } from '../model.ts'
import { fieldsOf } from './json.ts'
import type { ReplyReader } from './reply-reader.ts'

/** The model that a request is for. */
export interface Target {
  /** The provider's name for it. */
  model: string
  dialect: Dialect
  states: ProviderStates
  thinkTags: ThinkTagMode
  /** The parameters that this model has said it does not take. */
  unsupported: ReadonlySet<string>
}

/** How one provider API is spoken. */
export interface Adapter {
  path: string
  headers?(model: string, apiKey: string | undefined): Record<string, string>
  /** What the API itself settles, whichever server offers it. */
  dialect?: Partial<Dialect>
  /** `request` already has a history that suits the target. Images keep their order. */
  body(request: ModelRequest, target: Target): object
  Reader: new (sink: ModelSink, target: Target) => ReplyReader
}

/** Signatures hold for one model at one address, so a provider's state goes back only there, whatever the provider is named. */
export class ProviderStates {
  readonly #provider: string
  readonly #author: string

  constructor(provider: string, author: string) {
    this.#provider = provider
    this.#author = author
  }

  wrap(content: object): ProviderState {
    return { provider: this.#provider, data: { author: this.#author, content } }
  }

  /** The content of one of this model's own states. */
  open<Content extends object>(providerState: ProviderState | undefined): Content | undefined {
    if (providerState?.provider !== this.#provider) return undefined
    const { author, content } = fieldsOf(providerState.data)
    return author === this.#author ? (content as Content) : undefined
  }
}
