import { z } from 'zod'

/** The names under which servers take an output limit. */
const LIMIT_FIELDS = [
  'max_tokens',
  'max_completion_tokens',
  'max_output_tokens',
  'max_new_tokens',
  'n_predict',
  'num_predict',
]
/** Each of these multiplies what a request spends. */
const REPLY_COUNT_FIELDS = ['n', 'best_of', 'n_cmpl']

export const extraBodySchema = z.record(z.string(), z.unknown()).superRefine((fields, context) => {
  for (const field of REPLY_COUNT_FIELDS.filter((name) => Number(fields[name]) > 1)) {
    context.addIssue({ code: 'custom', path: [field], message: 'must be 1, since an answer is one reply' })
  }
})

type Body = Record<string, unknown>

/**
 * A request's body with the operator's `extraBody` laid over it. An output limit in there, under any name, can lower
 * the request's `limit` and never raise it: a budget or a client may have set that.
 */
export function withExtraBody(body: object, extraBody: Body | undefined, limit: number | undefined): object {
  if (!extraBody) return body
  const merged: Body = { ...body, ...extraBody }
  if (limit === undefined) return merged
  for (const field of LIMIT_FIELDS.filter((name) => name in extraBody)) {
    const extra = Number(extraBody[field])
    merged[field] = extra > 0 ? Math.min(extra, limit) : limit
  }
  return merged
}
