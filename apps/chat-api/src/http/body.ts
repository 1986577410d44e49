import type { IncomingMessage } from 'node:http'
import { refusal } from '@millrace/engine/src/refusals.ts'
import { shareTime } from '@millrace/engine/src/share-time.ts'
import { describeIssue, type Problem } from '@millrace/service'
import type { z } from 'zod'
import { JsonShapeGuard } from './json-shape.ts'

/** The bodies that are being received may together be this many times the largest one. */
const BODIES_IN_MEMORY = 20

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const result = schema.safeParse(input)
  if (!result.success) throw refusal('invalid_request', describeIssue(result.error))
  return result.data
}

/** Reads bodies as UTF-8 JSON, whatever their `Content-Type` says. */
export class BodyReader {
  readonly #mostBytes: number
  #bytesInMemory = 0

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes
  }

  async read<Schema extends z.ZodType>(request: IncomingMessage, schema: Schema): Promise<z.infer<Schema>> {
    if (!/^(identity)?$/i.test(request.headers['content-encoding'] ?? '')) {
      throw refusal('unsupported_encoding', 'Send the body with no Content-Encoding.')
    }
    if (Number(request.headers['content-length']) > this.#mostBytes) throw this.#tooLarge()
    const text = await this.#readText(request)
    await shareTime()
    const json = parseJson(text)
    await shareTime()
    return validate(schema, json)
  }

  async #readText(request: IncomingMessage): Promise<string> {
    const decoder = new TextDecoder('utf-8', { fatal: true })
    const shape = new JsonShapeGuard()
    const pieces: string[] = []
    let bytes = 0
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        bytes += chunk.length
        this.#bytesInMemory += chunk.length
        if (bytes > this.#mostBytes) throw this.#tooLarge()
        if (this.#bytesInMemory > this.#mostBytes * BODIES_IN_MEMORY && bytes > this.#mostBytes / 100) {
          throw refusal('overloaded', 'This server is receiving too many large requests.')
        }
        shape.check(chunk)
        pieces.push(decoder.decode(chunk, { stream: true }))
        await shareTime()
      }
      await shareTime()
      return [...pieces, decoder.decode()].join('')
    } catch (error) {
      const isNotUtf8 = (error as { code?: string }).code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
      throw isNotUtf8 ? refusal('invalid_request', 'The body is not UTF-8.') : error
    } finally {
      this.#bytesInMemory -= bytes
    }
  }

  #tooLarge(): Problem {
    return refusal('body_too_large', `The body may be at most ${this.#mostBytes} bytes.`)
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    if (text.trim() === '') throw refusal('invalid_request', 'The body is empty. Send a JSON object.')
    if (text.includes('\0')) throw refusal('invalid_request', 'The body is not UTF-8: it looks like UTF-16.')
    throw refusal('invalid_request', `The body is not JSON: ${(error as Error).message}`)
  }
}
