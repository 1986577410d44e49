import { ModelError } from '../model-error.ts'

const MIB = 1024 * 1024

/** What one reply may make this process hold. Sizes are in characters. */
export const limits = {
  frameSize: 8 * MIB,
  errorBodySize: 64 * 1024,
  toolCalls: 128,
  /** Tool calls and echoes together. */
  keptSize: 4 * MIB,
  sources: 200,
}

export function pastLimit(limit: keyof typeof limits): ModelError {
  return new ModelError('provider_bad_response', { accepted: true, hint: `past the limit ${limit}` })
}
