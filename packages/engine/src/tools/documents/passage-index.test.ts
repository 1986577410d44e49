import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { PassageIndex } from './passage-index.ts'

function add(index, path, texts, folder = 0) {
  const document = { folder, path, title: '' }
  for (const text of texts) index.add(document, { section: '', text })
  return document
}

const pathsFor = (index, query) => index.search(query, [0]).map(({ path }) => path)

test('more of the words, and rarer ones, rank higher than repeats', () => {
  const index = new PassageIndex()
  add(index, 'repeats', ['answer '.repeat(40)])
  add(index, 'both', ['A client resumes an answer after the connection to the server was cut'])
  for (const path of ['x', 'y', 'z']) add(index, path, ['an answer'])
  expect(pathsFor(index, 'How do I resume an answer?')).toEqual(['both'])
})

test('neither one document nor a forbidden folder crowds out the rest', () => {
  const index = new PassageIndex()
  for (let count = 0; count < 20; count++) add(index, 'forbidden', ['fee fee fee'], 1)
  add(index, 'long', Array(20).fill('fee fee'))
  add(index, 'short', ['one fee'])
  expect(pathsFor(index, 'fee')).toEqual(['long', 'long', 'long', 'short'])
})

test('after any changes, it answers as an index built afresh does', async () => {
  const text = fc.string({ unit: fc.constantFrom('apple ', 'pear ', 'plum ', '返品 '), minLength: 1 })
  const change = fc.tuple(fc.constantFrom('p', 'q', 'r', 'u'), fc.array(text, { maxLength: 4 }))
  await fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: 'max' }), text, (changes, query) => {
      const [changed, fresh, current] = [new PassageIndex(), new PassageIndex(), new Map()]
      for (const [path, texts] of changes) {
        if (current.has(path)) changed.remove(current.get(path).document)
        current.delete(path)
        current.set(path, { texts, document: add(changed, path, texts) })
      }
      for (const [path, { texts }] of current) add(fresh, path, texts)
      expect(changed.search(query, [0])).toEqual(fresh.search(query, [0]))
    }),
  )
})

test('a heading outweighs mentions in passing', () => {
  const index = new PassageIndex()
  add(index, 'mentions', ['budget, budget and budget'])
  index.add({ folder: 0, path: 'heading', title: '' }, { section: 'Limits > Budgets', text: 'Caps on daily spending' })
  expect(pathsFor(index, 'budget')[0]).toBe('heading')
})

test('a vague word finds passages only when it is all that was asked', () => {
  const index = new PassageIndex()
  add(index, 'vague', ['It works at night'])
  add(index, 'subject', ['Approval is asked first'])
  expect(pathsFor(index, 'How do approvals work?')).toEqual(['subject'])
  expect(pathsFor(index, 'work')).toEqual(['vague'])
})

test.each([
  ['חופשה', 'ימי החופשה'],
  ['בחופשה', 'ימי חופשה'],
  ['IT', 'IT support'],
])('%s finds %s, and nothing else', (query, text) => {
  const index = new PassageIndex()
  add(index, 'wanted', [text])
  add(index, 'other', ['It is what it is'])
  expect(pathsFor(index, query)).toEqual(['wanted'])
})
