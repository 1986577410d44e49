import type { Echo } from '../model.ts'
import { fieldsOf } from './json.ts'

/** Signatures hold for one model at one address, so an echo goes back only there, whatever the provider is named. */
export class Echoes {
  readonly #provider: string
  readonly #author: string

  constructor(provider: string, author: string) {
    this.#provider = provider
    this.#author = author
  }

  wrap(content: object): Echo {
    return { provider: this.#provider, data: { author: this.#author, content } }
  }

  /** The content of one of this model's own echoes. */
  open<Content extends object>(echo: Echo | undefined): Content | undefined {
    if (echo?.provider !== this.#provider) return undefined
    const { author, content } = fieldsOf(echo.data)
    return author === this.#author ? (content as Content) : undefined
  }
}
