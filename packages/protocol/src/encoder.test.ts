import { createParser } from 'eventsource-parser'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { cut, emptyAnswer, encodeEvent, reduceAnswer, TextCleaner } from './index.ts'

const awkward = [
  '\r',
  '\n',
  ' ',
  ':',
  '\0',
  '\ufeff',
  '\ud83d',
  '\ude42',
  '🙂',
  '語',
  'data: ',
  'event: done',
  '\u2028',
]
const anyText = fc.string({ unit: fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary', maxLength: 3 })) })
const anyCuts = fc.array(fc.nat())

function split(whole, cuts) {
  const edges = [0, ...cuts.map((at) => at % (whole.length + 1)).sort((a, b) => a - b), whole.length]
  return edges.slice(1).map((end, index) => whole.slice(edges[index], end))
}

test('any text, split anywhere, arrives the same through a parser fed at any byte boundaries', async () => {
  await fc.assert(
    fc.property(anyText, anyCuts, anyCuts, (text, textCuts, byteCuts) => {
      const cleaner = new TextCleaner()
      const deltas = [...split(text, textCuts).map((delta) => cleaner.push(delta)), cleaner.end()].filter(Boolean)
      const wire = deltas.map((data, index) => encodeEvent({ type: 'text', data }, `${index}`)).join('')

      const events = []
      const parser = createParser({ onEvent: (event) => events.push(event) })
      const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
      for (const bytes of split(Buffer.from(wire), byteCuts)) parser.feed(decoder.decode(bytes, { stream: true }))

      expect(events.filter((event) => event.event !== undefined)).toEqual([])
      expect(events.map((event) => event.data).join('')).toBe(
        text.toWellFormed().replaceAll('\0', '\ufffd').replaceAll('\r\n', '\n').replaceAll('\r', '\n'),
      )
    }),
    { numRuns: 3000 },
  )
})

test('text that skipped the cleaner still cannot forge an event', () => {
  expect(encodeEvent({ type: 'text', data: 'a\r\revent: done' })).toBe('data: a\ndata: \ndata: event: done\n\n')
})

test('cutting never leaves half a character', () => {
  expect([0, 1, 2, 3, 4].map((length) => cut('a🙂b', length))).toEqual(['', 'a', 'a', 'a🙂', 'a🙂b'])
})

test('the reducer merges the updates of a tool call and passes over unknown events', () => {
  const answer = [
    { type: 'text', data: 'One ' },
    { type: 'tool', data: { callId: 'a', name: 'look', status: 'running', arguments: { at: 1 } } },
    { type: 'novelty', data: {} },
    { type: 'text', data: 'two' },
    { type: 'tool', data: { callId: 'a', name: 'look', status: 'succeeded', result: 'seen' } },
    { type: 'done', data: { reason: 'stop' } },
  ].reduce(reduceAnswer, emptyAnswer())

  expect(answer).toMatchObject({ status: 'done', reason: 'stop', text: 'One two' })
  expect(answer.tools).toEqual([
    { callId: 'a', name: 'look', status: 'succeeded', arguments: { at: 1 }, result: 'seen', textOffset: 4 },
  ])
})
