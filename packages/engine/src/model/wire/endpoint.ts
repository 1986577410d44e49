import { randomUUID } from 'node:crypto'
import type { Readable } from 'node:stream'
import { cut } from '@millrace/protocol'
import type { Dispatcher } from 'undici'
import { yieldIfBusy } from '../../yield.ts'
import type { Image } from '../model.ts'
import type { ProviderSettings } from '../provider-settings.ts'

/** Stands for an image's data in a body: encoding 25 MiB as JSON would stall every stream. It never leaves the process. */
export const IMAGE_MARK = randomUUID()
const SLICE_LENGTH = 256 * 1024

export function imageUrl(image: Image): string {
  return `data:${image.mediaType};base64,${IMAGE_MARK}`
}

/**
 * Where one model's requests go. The providers' SDKs give only their types: at run time they read the environment,
 * and double what a request costs.
 */
export class Endpoint {
  readonly #dispatcher: Dispatcher
  readonly #origin: string
  readonly #path: string
  readonly #headers: string[]

  constructor(
    dispatcher: Dispatcher,
    provider: ProviderSettings,
    path: string,
    apiHeaders: Record<string, string> = {},
  ) {
    const url = new URL(provider.baseUrl)
    const headers = new Headers({ 'content-type': 'application/json', 'user-agent': 'millrace', ...apiHeaders })
    const { apiKey, dialect } = provider
    if (apiKey) headers.set(dialect.keyHeader, dialect.keyHeader === 'authorization' ? `Bearer ${apiKey}` : apiKey)
    for (const [name, value] of Object.entries(provider.headers)) {
      // This header is a list, so the operator's value is added to ours.
      if (/^anthropic-beta$/i.test(name)) headers.append(name, value)
      else headers.set(name, value)
    }
    this.#dispatcher = dispatcher
    this.#origin = url.origin
    this.#path = url.pathname.replace(/\/$/, '') + path + url.search
    this.#headers = [...headers].flat()
  }

  /** `images` are those that `body` has marks for, in their order. */
  post(body: object, images: Image[], handler: Dispatcher.DispatchHandler): void {
    const bytes = new RequestBody(JSON.stringify(body), images)
    const headers = [...this.#headers, 'content-length', String(bytes.byteLength)]
    // undici takes any iterable as a body, though its types do not say so.
    const content = bytes as unknown as Readable
    this.#dispatcher.dispatch(
      { origin: this.#origin, path: this.#path, method: 'POST', headers, body: content },
      handler,
    )
  }
}

/**
 * The bytes of `json` with each image's data at its mark, in order, written a slice at a time as the socket drains.
 * It empties as it is read, because undici holds a request's body for as long as the response lasts.
 */
class RequestBody {
  readonly byteLength: number
  readonly #texts: string[]
  readonly #images: Image[]

  constructor(json: string, images: Image[]) {
    this.#texts = images.length > 0 ? json.split(IMAGE_MARK) : [json]
    this.#images = [...images]
    this.byteLength =
      this.#texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) +
      images.reduce((sum, image) => sum + image.base64.length, 0)
  }

  [Symbol.asyncIterator](): AsyncIterator<string> {
    return interleave(this.#texts.splice(0), this.#images.splice(0))
  }
}

/** A nearby server takes bytes as fast as they come, so waiting for the socket is not enough to let other streams go on. */
async function* interleave(texts: string[], images: Image[]): AsyncGenerator<string> {
  for (const [index, text] of texts.entries()) {
    for (let rest = text; rest !== ''; ) {
      if (text.length > SLICE_LENGTH) await yieldIfBusy()
      const slice = cut(rest, SLICE_LENGTH)
      rest = rest.slice(slice.length)
      yield slice
    }
    const data = images[index]?.base64 ?? ''
    for (let start = 0; start < data.length; start += SLICE_LENGTH) {
      await yieldIfBusy()
      // Whatever the data holds, it stays inside its JSON string, at one byte a character.
      yield data.slice(start, start + SLICE_LENGTH).replace(/[^\w+/=-]/g, ' ')
    }
  }
}
