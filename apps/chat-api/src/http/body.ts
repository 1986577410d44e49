import { type Limits, yieldIfLarge } from '@millrace/engine'
import { describeIssue, type Problem } from '@millrace/service'
import type { Context } from 'hono'
import type { z } from 'zod'
import { JsonBody } from './json-body.ts'
import { refusal } from './problems.ts'
import { rawBytes } from './route.ts'
import { BodyCutOff, type Transport } from './transport.ts'

/** The bodies in memory may together be this many times the largest one: all callers', and one caller's. */
const BODIES_IN_MEMORY = 20
const BODIES_A_CALLER = 4
/** A stop, a decision or a short question is never refused for the sake of memory. */
const SMALL_BYTES = 16 * 1024

/** Listing every fault gives the best message, but a large body can hold enough of them to stall other streams. */
const TO_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true }

export function validate<Output>(schema: z.ZodType<Output>, input: unknown, isLarge = false): Output {
  const parse = (): z.ZodSafeParseResult<Output> => schema.safeParse(input, isLarge ? TO_FIRST_FAULT : undefined)
  let result = parse()
  while (!result.success && roundNumbers(input, result.error.issues)) result = parse()
  if (!result.success) throw refusal('invalid_request', describeIssue(result.error))
  return result.data
}

/** A long number keeps its digits in free JSON, such as a tool's result. Where the schema wants a number, it is rounded. */
function roundNumbers(input: unknown, issues: z.core.$ZodIssue[]): boolean {
  type Holder = Record<PropertyKey, { rawJSON?: string } | number | undefined> | undefined
  let isChanged = false
  for (const { path } of issues) {
    const holder = path.slice(0, -1).reduce((value, key) => value?.[key] as Holder, input as Holder)
    const key = path.at(-1) ?? ''
    const value = holder?.[key]
    if (!holder || typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== null) continue
    holder[key] = Number(value.rawJSON)
    isChanged = true
  }
  return isChanged
}

/** Reads bodies as UTF-8 JSON or as `rawBytes`, whatever their `Content-Type` says. */
export class BodyReader {
  readonly #transport: Transport
  readonly #limits: () => Limits
  readonly #bytesByOwner = new Map<string, number>()
  #bytesInMemory = 0

  constructor(transport: Transport, limits: () => Limits) {
    this.#transport = transport
    this.#limits = limits
  }

  /** A body is arriving, or its request has yet to be taken or refused. */
  get isBusy(): boolean {
    return this.#bytesInMemory > 0
  }

  /** The body counts against its owner's share of memory until `use` is done with it. */
  async use<Body, Result>(
    c: Context,
    owner: string,
    schema: z.ZodType<Body>,
    use: (body: Body) => Promise<Result>,
  ): Promise<Result> {
    if (!/^(identity)?$/i.test(c.req.header('content-encoding') ?? '')) {
      throw refusal('unsupported_encoding', 'Send the body with no Content-Encoding.')
    }
    const { bodyBytes } = this.#limits()
    let [received, counted] = [0, 0]
    const expect = (bytes: number): void => {
      if (bytes > bodyBytes) throw refusal('body_too_large', `The body may be at most ${bodyBytes} bytes.`)
      if (bytes <= Math.max(counted, SMALL_BYTES)) return
      const total = this.#count(owner, bytes - counted)
      counted = bytes
      if (total > bodyBytes * BODIES_A_CALLER) throw tooManyUploads(bodyBytes * BODIES_A_CALLER)
    }
    const chunks: Uint8Array[] = []
    const json = (schema as unknown) === rawBytes ? undefined : new JsonBody()
    const take = (chunk: Uint8Array): void => {
      received += chunk.length
      this.#bytesInMemory += chunk.length
      expect(received)
      if (this.#bytesInMemory > bodyBytes * BODIES_IN_MEMORY && received > bodyBytes / 100) {
        throw refusal('overloaded', 'This server is receiving too many large requests.')
      }
      if (json) json.add(chunk)
      else chunks.push(chunk)
    }
    try {
      expect(Number(c.req.header('content-length')) || 0)
      await this.#transport.readBody(c, take).catch((error) => {
        throw error instanceof BodyCutOff ? refusal('invalid_request', 'The body was cut off.') : error
      })
      await yieldIfLarge(received)
      const body = validate(schema, json ? await json.parse() : Buffer.concat(chunks.splice(0)), received > SMALL_BYTES)
      await yieldIfLarge(received)
      return await use(body)
    } finally {
      this.#bytesInMemory -= received
      if (counted > 0) this.#count(owner, -counted)
    }
  }

  #count(owner: string, change: number): number {
    const total = (this.#bytesByOwner.get(owner) ?? 0) + change
    if (total === 0) this.#bytesByOwner.delete(owner)
    else this.#bytesByOwner.set(owner, total)
    return total
  }
}

function tooManyUploads(uploadBytes: number): Problem {
  const detail = `A caller may be sending ${uploadBytes} bytes at once. The limit lifts when one of those requests is taken.`
  return refusal('too_many_uploads', detail, { limit: { uploadBytes } })
}
