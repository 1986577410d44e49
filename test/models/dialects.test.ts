import { expect, test } from 'vitest'
import { dialectNames } from '../../packages/engine/src/model/dialects.ts'
import { dialectStreams } from './dialect-streams.ts'
import { endingOf, outcomeOf, streams } from './support.ts'

test('every dialect has a stream', () => {
  expect(new Set(dialectStreams.map(({ dialect }) => dialect))).toEqual(new Set(dialectNames))
})

test.for(streams)('$file gives its expected result', async ({ api, dialect, bytes, expected }) => {
  const env = { MILLRACE_MODEL_API: api, MILLRACE_MODEL_DIALECT: dialect }
  const outcome = await outcomeOf((reply) => reply.raw(bytes).end(), env)

  expect(outcome.text).toBe(expected.text + expected.refusal)
  expect(outcome.reasoning).toBe(expected.reasoning)
  expect(outcome.calls ?? []).toEqual(expected.toolCalls)
  expect(outcome.sources.map(({ url }) => url)).toEqual(expected.citationUrls)
  expect(outcome.usage?.inputTokens ?? null).toBe(expected.inputTokens)
  expect(outcome.usage?.outputTokens ?? null).toBe(expected.outputTokens)
  expect(outcome.error?.code ?? outcome.finish).toBe(endingOf(expected))
})
