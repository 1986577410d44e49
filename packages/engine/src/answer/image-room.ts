import type { Omission } from '@millrace/protocol'
import type { Allowance } from './allowance.ts'

/** What was decided about the images of one turn. */
export interface ImageChoices {
  imageIds: string[]
  omitted: Omission[]
}

const OLDER_IMAGE_BYTES = 20 * 1024 * 1024

/** Decides which images a prompt shows. Ask about the newest first. */
export class ImageRoom {
  readonly #allowance: Allowance
  #count: number
  #bytes = Infinity

  constructor(allowance: Allowance) {
    this.#allowance = allowance
    this.#count = allowance.limit('images')
  }

  /** The question's own images were limited when it was asked. Those before it share a limit. */
  startOlderImages(): void {
    this.#bytes = OLDER_IMAGE_BYTES
  }

  /** Whether the image is shown. Either way, `choices` records it. */
  admit({ id, name, size }: { id: string; name?: string; size: number }, choices: ImageChoices): boolean {
    const reason = this.#reasonAgainst(id, size)
    if (reason) {
      choices.omitted.push({ kind: 'images', reason, count: 1, ...(name && { names: [name] }) })
      return false
    }
    this.#count--
    this.#bytes -= size
    choices.imageIds.push(id)
    return true
  }

  #reasonAgainst(id: string, size: number): Omission['reason'] | undefined {
    if (this.#allowance.isTextOnly) return 'unsupported'
    if (this.#allowance.refusesImage(id)) return 'refused'
    return this.#count < 1 || size > this.#bytes ? 'no_room' : undefined
  }
}
