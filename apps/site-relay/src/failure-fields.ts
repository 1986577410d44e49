import { errors } from 'undici'

/** What to log of an upstream's failure. The network's own are expected, and their code says all that a stack would. */
export function failureFields(err: unknown): { code: string } | { err: unknown } {
  if (!(err instanceof Error) || err instanceof errors.InvalidArgumentError) return { err }
  const code = err instanceof DOMException ? err.name : (err as NodeJS.ErrnoException).code
  return code ? { code } : { err }
}
