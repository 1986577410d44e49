import type { Ask, Cursor } from '@millrace/engine'
import { RESUME_HEADER } from '@millrace/service'
import type { Context } from 'hono'
import type { Encoder } from './follow.ts'
import type { Call } from './route.ts'

/** Plain JSON from which any instance can build the same encoder. */
export interface Recipe {
  encoder: string
  options: unknown
}

/** What is stored of a reply that a relay may resume. */
export interface ReplyRecipe extends Recipe {
  isPost: boolean
  after: Cursor | undefined
}

/** It is stored for each request, and counts against no caller's share. */
const LONGEST_RECIPE = 1024 * 1024

const builders = new Map<string, (options: never, answerId: string) => Encoder>()

/**
 * Names an encoder, so that a relay can resume its replies. To resume one, the encoder is built again and fed the log.
 * So its output may depend only on `options`, the answer's id and the events, and not on where earlier text was split.
 * It writes whole SSE frames, or else one line of JSON.
 *
 *     const chunks = defineEncoder('chunks', ({ created }: { created: number }) => createChunkEncoder(created))
 *     const recipe = chunks({ created: Date.now() })
 *     return follow(call, await chat.ask(caller, { ...ask, reply: replyToStore(call, recipe) }), recipe)
 */
export function defineEncoder<Options = void>(
  name: string,
  build: (options: Options, answerId: string) => Encoder,
): (options: Options) => Recipe {
  builders.set(name, build)
  return (options) => ({ encoder: name, options })
}

/** Undefined for a recipe that another release stored, and this one does not know. */
export function buildEncoder({ encoder, options }: Recipe, answerId: string): Encoder | undefined {
  return builders.get(encoder)?.(options as never, answerId)
}

/**
 * Undefined unless the request came through a relay that resumes. A reply with no recipe, or one too long to store,
 * cannot be resumed. Its secret is stored all the same, so that the relay does not ask its question again.
 */
export function replyToStore({ c }: Pick<Call, 'c'>, recipe: Recipe | undefined, after?: Cursor): Ask['reply'] {
  const secret = readSecret(c)
  if (!secret) return undefined
  if (!recipe) return { secret, recipe }
  const stored: ReplyRecipe = { ...recipe, isPost: c.req.method === 'POST', after }
  const json = JSON.stringify(stored)
  return { secret, recipe: json.length <= LONGEST_RECIPE ? json : undefined }
}

export function readSecret(c: Context): string | undefined {
  const secret = c.req.header(RESUME_HEADER)
  return secret && /^[\w-]{32,128}$/.test(secret) ? secret : undefined
}
