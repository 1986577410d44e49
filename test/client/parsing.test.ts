import { readFileSync } from 'node:fs'
import { Client } from '@millrace/protocol/client'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readMessages } from '../../packages/protocol/src/client/messages.ts'
import { ending, opening, replay, texts } from './scripted-api.ts'

function* split(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
}

function clientOf(events, { size = 1024, contentType = 'text/event-stream' }) {
  const body = () => ReadableStream.from(split(replay([...opening, ...events, ...ending], { headers: {} }), size))
  const fetch = async () => new Response(body(), { headers: { 'content-type': contentType } })
  return new Client({ url: 'http://millrace.test', token: 'token', fetch })
}

test('any text survives being split at any bytes', async () => {
  const unit = fc.oneof(fc.constantFrom('\n', ' ', ':', '\ufeff', 'data: ', 'id: 9'), fc.string({ unit: 'grapheme' }))
  const pieces = fc.array(fc.string({ unit, minLength: 1 }).filter(Boolean))
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 1, max: 64 }), async (sent, size) => {
      expect(
        await Array.fromAsync(
          clientOf(texts(...sent), { size })
            .ask('Hi')
            .text(),
        ),
      ).toEqual(sent)
    }),
    { numRuns: 50 },
  )
})

const vectorsFile = process.env.MILLRACE_TEST_SSE_VECTORS

describe.skipIf(!vectorsFile)('web-platform-tests vectors (MILLRACE_TEST_SSE_VECTORS)', () => {
  const vectors = () => JSON.parse(readFileSync(vectorsFile, 'utf8'))

  test.for([1, 3, 1e6])('events, in chunks of %i bytes', async (size) => {
    for (const { name, input, events, retry } of vectors().cases) {
      const retries = [null]
      const reply = { mediaType: 'text/event-stream', chunks: split(Buffer.from(input), size) }
      const messages = await Array.fromAsync(readMessages(reply, '', (milliseconds) => retries.push(milliseconds)))
      expect({ events: messages, retry: retries.at(-1) }, name).toEqual({ events, retry })
    }
  })

  test('content types', async () => {
    for (const { name, contentType, accepted } of vectors().contentTypes) {
      const answer = clientOf(texts('…'), { contentType }).ask('Hi').finished()
      const outcome = await answer.then(
        ({ text }) => text,
        ({ code }) => code,
      )
      expect(outcome, name).toBe(accepted ? '…' : 'unexpected_reply')
    }
  })
})
