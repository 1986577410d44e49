import { describe, expect, test } from 'vitest'
import { endingOf, outcomeOf, recordings } from './support.ts'

describe.skipIf(recordings.length === 0)('recordings of real providers (MILLRACE_TEST_RECORDINGS)', () => {
  test.for(recordings)('$file gives its expected result', async ({ api, bytes, expected }) => {
    const outcome = await outcomeOf((reply) => reply.raw(bytes).end(), { MILLRACE_MODEL_API: api })

    expect(outcome.text).toBe(expected.text + expected.refusal)
    expect(outcome.reasoning).toBe(expected.reasoning)
    expect(outcome.calls ?? []).toEqual(expected.toolCalls)
    expect(outcome.sources.map(({ url }) => url)).toEqual(expected.citationUrls)
    expect(outcome.usage?.inputTokens ?? null).toBe(expected.inputTokens)
    expect(outcome.usage?.outputTokens ?? null).toBe(expected.outputTokens)
    expect(outcome.error?.code ?? outcome.finish).toBe(endingOf(expected))
  })
})
