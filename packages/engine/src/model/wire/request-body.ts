import { randomUUID } from 'node:crypto'
import type { Image } from '../model.ts'

/** Never leaves the process, so no text can hold it. */
const IMAGE_MARK = randomUUID()
const SLICE_LENGTH = 256 * 1024

/** An image's data URL, with a mark in place of the data: encoding 25 MiB as JSON would stall every stream. */
export function imageUrl(image: Image): string {
  return `data:${image.mediaType};base64,${IMAGE_MARK}`
}

/**
 * The bytes of `json` with each image's data at its mark, in order, written a slice at a time as the socket drains.
 * It empties as it is read, because undici holds a request's body for as long as the response lasts.
 */
export class RequestBody {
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

  [Symbol.iterator](): Iterator<string> {
    return interleave(this.#texts.splice(0), this.#images.splice(0))
  }
}

function* interleave(texts: string[], images: Image[]): Generator<string> {
  for (const [index, text] of texts.entries()) {
    yield text
    const data = images[index]?.base64 ?? ''
    for (let start = 0; start < data.length; start += SLICE_LENGTH) {
      // Whatever the data holds, it stays inside its JSON string, at one byte a character.
      yield data.slice(start, start + SLICE_LENGTH).replace(/[^\w+/=-]/g, ' ')
    }
  }
}
