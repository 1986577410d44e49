import { yieldIfBusy } from '@millrace/engine'
import { parseExactJsonInSteps } from '@millrace/protocol'
import { JsonShapeGuard, requireFewLongNumbers } from './json-shape.ts'
import { refusal } from './problems.ts'

const utf8 = new TextDecoder('utf-8', { fatal: true })

/** A JSON body. Each chunk is checked as it arrives, so that the rest of a body that will be refused is never kept. */
export class JsonBody {
  readonly #shape = new JsonShapeGuard()
  readonly #chunks: Uint8Array[] = []

  add(chunk: Uint8Array): void {
    this.#shape.check(chunk)
    this.#chunks.push(chunk)
  }

  async parse(): Promise<unknown> {
    const text = await toText(this.#chunks)
    const json = this.#shape.mayHoldLongNumber ? await parseExactly(text) : parseJson(text, JSON.parse)
    await yieldIfBusy()
    return json
  }
}

async function parseExactly(text: string): Promise<unknown> {
  for (const steps = parseExactJsonInSteps(text); ; await yieldIfBusy()) {
    const step = parseJson(text, () => steps.next())
    if (step.done) return step.value
    requireFewLongNumbers(step.value)
  }
}

/** Decodes a chunk at a time, and empties `chunks`. */
async function toText(chunks: Uint8Array[]): Promise<string> {
  // Most bodies are one chunk, which needs no decoder of its own.
  const decoder = chunks.length > 1 ? new TextDecoder('utf-8', { fatal: true }) : utf8
  const pieces: string[] = []
  chunks.reverse()
  for (let chunk = chunks.pop(); chunk; chunk = chunks.pop()) {
    try {
      pieces.push(decoder.decode(chunk, { stream: chunks.length > 0 }))
    } catch {
      throw refusal('invalid_request', 'The body is not UTF-8.')
    }
    await yieldIfBusy()
  }
  const text = pieces.join('')
  await yieldIfBusy()
  return text
}

function parseJson<Value>(text: string, parse: (text: string) => Value): Value {
  try {
    return parse(text)
  } catch (error) {
    if (text.trim() === '') throw refusal('invalid_request', 'The body is empty. Send a JSON object.')
    if (text.includes('\0')) throw refusal('invalid_request', 'The body is not UTF-8: it looks like UTF-16.')
    throw refusal('invalid_request', `The body is not JSON: ${(error as Error).message}`)
  }
}
