import { createHash } from 'node:crypto'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { SearchIndex } from './search-index.ts'
import { quantize } from './vectors.ts'

const newIndex = () => new SearchIndex({ segments: new Map(), add() {}, remove() {} })

function add(index, id, passages, { collection = 'open', path = '', model } = {}) {
  const document = { id, collection, path, title: '' }
  index.add(passages.map((passage) => [document, passage.text ? passage : { section: '', text: passage }]))
  index.finishSegment(model)
}

const search = (index, text, more) => index.search({ text, count: 200, collections: ['open'], ...more })
const idsFor = (index, text, more) => search(index, text, more).map(({ documentId }) => documentId)

test('more of the words, and rarer ones, rank higher than repeats', () => {
  const index = newIndex()
  add(index, 'repeats', ['answer '.repeat(40)])
  add(index, 'both', ['A client resumes an answer after the connection to the server was cut'])
  for (const id of ['x', 'y', 'z']) add(index, id, ['an answer'])
  expect(idsFor(index, 'How do I resume an answer?')).toEqual(['both'])
})

test('after any changes, and beside any forbidden documents, it scores as an index built afresh does', () => {
  const text = fc.string({ unit: fc.constantFrom('apple ', 'pear ', 'plum ', '返品 '), minLength: 1 })
  const change = fc.tuple(fc.constantFrom('p', 'q', 'r', 'secret'), fc.array(text, { maxLength: 4 }))
  fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: 'max' }), text, (changes, query) => {
      const [changed, fresh, current] = [newIndex(), newIndex(), new Map()]
      for (const [id, texts] of changes) {
        if (texts.length === 0) changed.remove([id])
        else add(changed, id, texts, { collection: id === 'secret' ? 'closed' : 'open' })
        current.delete(id)
        if (id !== 'secret') current.set(id, texts)
      }
      for (const [id, texts] of current) add(fresh, id, texts)
      expect(search(changed, query)).toEqual(search(fresh, query))
    }),
  )
})

test('small segments are offered to be built again as one', () => {
  const index = newIndex()
  for (let count = 0; count < 16; count++) add(index, `note ${count}`, ['text'])
  expect(index.scattered()).toEqual([])
  add(index, 'one more', ['text'])
  expect(index.scattered()).toHaveLength(8)
})

test('a heading outweighs mentions in passing', () => {
  const index = newIndex()
  add(index, 'mentions', ['budget, budget and budget'])
  add(index, 'heading', [{ section: 'Limits > Budgets', text: 'Caps on daily spending' }])
  expect(idsFor(index, 'budget')[0]).toBe('heading')
})

test('a query that names a document finds its passage, though others repeat the name', () => {
  const index = newIndex()
  const report = (year) => [
    `North Wind in ${year}, as in 2023: North Wind grew`,
    'Staff turnover fell',
    ...Array(60).fill('Rents rose'),
  ]
  for (const year of [2022, 2023, 2024]) add(index, `${year}`, report(year), { path: `NORTHWIND_${year}.pdf` })
  add(index, 'rival', report(2023), { path: 'Contoso 2023.pdf' })
  for (const year of ['2023', 'FY2023', 'FY23']) {
    expect(search(index, `North Wind's staff turnover in ${year}`)[0]).toMatchObject({ documentId: '2023', ordinal: 1 })
  }
})

test('a vague word finds passages only when it is all that was asked', () => {
  const index = newIndex()
  add(index, 'vague', ['It works at night'])
  add(index, 'subject', ['Approval is asked first'])
  expect(idsFor(index, 'How do approvals work?')).toEqual(['subject'])
  expect(idsFor(index, 'work')).toEqual(['vague'])
})

test.each([
  ['חופשה', 'ימי החופשה'],
  ['בחופשה', 'ימי חופשה'],
  ['IT', 'IT support'],
])('%s finds %s, and nothing else', (query, text) => {
  const index = newIndex()
  add(index, 'wanted', [text])
  add(index, 'other', ['It is what it is'])
  expect(idsFor(index, query)).toEqual(['wanted'])
})

test('the nearest vector is found among thousands, also where a model puts them all close together', () => {
  const noise = createHash('shake256', { outputLength: 3000 * 61 }).digest()
  const vectors = Array.from({ length: 3000 }, (_, row) =>
    Float32Array.from(noise.slice(row * 61, row * 61 + 61), (x) => x + 200),
  )
  const index = newIndex()
  add(
    index,
    'all',
    vectors.map((vector) => ({ section: '', text: 'text', vector: quantize(vector) })),
    { model: 'm' },
  )
  for (const ordinal of [0, 1234, 2999]) {
    expect(search(index, 'other', { meaning: { model: 'm', vector: vectors[ordinal] } })[0].ordinal).toBe(ordinal)
  }
  expect(search(index, 'other', { meaning: { model: 'another', vector: vectors[0] } })).toEqual([])
})

test.for([
  ["Northwind's turnover in FY22", 'NORTHWINDFOODS_2022_annual'],
  ['How did turnover change at Northwind Foods from 2021 to 2022?', 'NORTHWINDFOODS_2022_annual'],
  ['Northwind Foods turnover in Q22022', 'NORTHWINDFOODS_2022Q2_interim'],
  ['Northwind Foods turnover in the first quarter of 2022', 'NORTHWINDFOODS_2022Q1_interim'],
  ['Northwind Foods turnover', 'NORTHWINDFOODS_2023_annual'],
  ['Blue River Works turnover in 2023', 'BLUERIVERWORKS_2019_annual'],
])('among reports that are worded alike, "%s" finds %s', ([query, expected]) => {
  const index = newIndex()
  const periods = ['2021_annual', '2022Q1_interim', '2022Q2_interim', '2023_annual', '2022_annual']
  const reports = [...periods.map((period) => ['Northwind Foods', period]), ['Blue River Works', '2019_annual']]
  for (const [company, period] of reports) {
    const name = `${company.toUpperCase().replaceAll(' ', '')}_${period}`
    const year = Number.parseInt(period, 10)
    const passages = [
      `${company} is a company`,
      `Turnover in ${year} and ${year - 1}`,
      ...Array(40).fill('Other matters'),
    ]
    add(index, name, passages, { path: `${name}.pdf` })
  }
  expect(search(index, query)[0]).toMatchObject({ documentId: expected, ordinal: 1 })
})
