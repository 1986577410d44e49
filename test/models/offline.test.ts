import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { continueInstruction } from '../../packages/engine/src/model/continue-instruction.ts'
import { offlineModel } from '../../packages/engine/src/model/offline.ts'
import { hear, question, startCall } from './support.ts'

const tools = [{ name: 'search_documents', description: 'Searches', parameters: { type: 'object' } }]

function afterSearch(result) {
  const text = typeof result === 'string' ? result : JSON.stringify({ results: result })
  return { messages: [...question.messages, { role: 'tool', callId: 'a', name: 'search_documents', text }], tools }
}

test('it first searches for the latest question, and says so', async () => {
  const messages = [...afterSearch([]).messages, { role: 'user', text: 'How do refunds work?' }]
  expect(await hear(offlineModel, { messages, tools })).toMatchObject({
    text: '',
    reasoning: 'Searching the documents for: How do refunds work?',
    calls: [{ name: 'search_documents', arguments: '{"query":"How do refunds work?"}' }],
  })
})

test('it then quotes the best passages under their numbers', async () => {
  const results = [4, 2, 4, 3].map((citation, rank) => ({
    citation,
    title: 'Refunds',
    text: `Passage ${rank}\n\nends`,
  }))
  const { text, calls } = await hear(offlineModel, afterSearch(results))
  expect(text).toContain('not a language model')
  expect(text).toContain('From “Refunds” [4]:\n\n> Passage 0\n> \n> ends')
  expect(text.match(/\[\d+\]/g)).toEqual(['[4]', '[2]', '[4]'])
  expect(calls).toEqual([])
})

test.for([
  ['There are no documents', question],
  ['Nothing in them matches', afterSearch([])],
  ['I cannot read attached files', { messages: [{ role: 'user', text: '<file name="a">\nRefunds\n</file>' }], tools }],
  ['I cannot read attached files', { messages: [{ role: 'user', text: '', images: [{}] }], tools }],
  ['The search failed', afterSearch('The index is not ready')],
])('it says "%s" and cites nothing', async ([words, request]) => {
  const { text, finish } = await hear(offlineModel, request)
  expect(text).toContain(words)
  expect(text).toMatch(/^[^[]*not a language model[^[]*$/)
  expect(finish).toBe('stop')
})

test('no quoted text reads as a citation mark, even after Markdown undoes its escapes', async () => {
  const tricky = fc.string({
    unit: fc.constantFrom('[', ']', '2', '\\', '&#91;', '&#93;', '&#50;', ' ', 'a'),
    size: 'medium',
  })
  const property = fc.asyncProperty(tricky, tricky, async (title, passage) => {
    const { text } = await hear(offlineModel, afterSearch([{ citation: 1, title, text: passage }]))
    const rendered = text.replace(/\\(?=[[\]])/g, '').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    expect(rendered.match(/\[\d+\]/g)).toEqual(['[1]'])
  })
  await fc.assert(property)
})

test('it obeys an output limit and an abort', async () => {
  expect(await hear(offlineModel, { ...question, maxOutputTokens: 2 })).toMatchObject({
    text: 'I am ',
    finish: 'length',
  })
  const controller = new AbortController()
  const call = startCall(offlineModel, question, controller.signal)
  controller.abort('stopped')
  expect(await call.ended).toMatchObject({ text: 'I ', error: 'stopped' })
})

test('it searches for the question and not for an attached file', async () => {
  const messages = [{ role: 'user', text: '<file name="a.txt">\nNotes\n</file>\n\nRefunds?' }]
  expect((await hear(offlineModel, { messages, tools })).calls[0].arguments).toBe('{"query":"Refunds?"}')
})

test('an answer that is picked up goes on where it stopped', async () => {
  const request = afterSearch([{ citation: 1, title: 'Refunds', text: 'Within\r\nthirty days' }])
  const { text } = await hear(offlineModel, request)
  const { start, instruction } = continueInstruction(text.slice(0, -15))
  const pickUp = [
    { role: 'assistant', text: text.slice(0, -15) },
    { role: 'user', text: instruction },
  ]
  const rest = await hear(offlineModel, { messages: [...request.messages, ...pickUp], tools })
  expect(rest).toMatchObject({ text: `${start}n\n> thirty days`, calls: [] })
})
