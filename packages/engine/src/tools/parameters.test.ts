import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { repairParameters, UnusableTool } from './parameters.ts'

const text = { type: 'string' }
const objectOf = (properties, rest) => ({ type: 'object', properties, ...rest })

test('a sound schema is left as it is', () => {
  const properties = { type: text, items: { type: 'array', items: { $ref: '#/$defs/item' }, default: null } }
  const schema = objectOf(properties, { required: ['type'], additionalProperties: false, $defs: { item: text } })
  expect(repairParameters(schema)).toEqual(schema)
})

test.each([[undefined], [null], [{}], [[]], [{ type: ['object', 'null'], properties: [], required: null }]])(
  'the schema %j takes any object',
  (schema) => expect(repairParameters(schema)).toEqual(objectOf({})),
)

test.each([
  [{ type: 'array' }, { type: 'array', items: {} }],
  [{ anyOf: [{ type: ['array', 'null'] }] }, { anyOf: [{ type: ['array', 'null'], items: {} }] }],
  [
    { type: 'array', items: [text] },
    { type: 'array', items: { anyOf: [text] } },
  ],
  [{ type: 'STRING', required: true, description: null, enum: [] }, text],
  [{ type: 'int', exclusiveMinimum: true }, {}],
  [{ $ref: '#/$defs/gone' }, {}],
  [{ $ref: 'https://schemas.test/a.json' }, {}],
  ['string', text],
  [true, {}],
])('the property %j becomes %j', (written, repaired) => {
  expect(repairParameters(objectOf({ a: written }))).toEqual(objectOf({ a: repaired }))
})

test.each(['anyOf', 'oneOf'])('%s at the top becomes one object, which describes the choice', (keyword) => {
  const by = (name) => objectOf({ kind: { const: name }, [name]: text }, { required: ['kind', name] })
  expect(repairParameters({ [keyword]: [by('id'), by('email'), { type: 'null' }] })).toEqual({
    ...objectOf({ kind: { anyOf: [{ const: 'id' }, { const: 'email' }] }, id: text, email: text }),
    required: ['kind'],
    description: 'Give at least one of these sets of arguments: (kind, id) or (kind, email).',
  })
})

test('a reference and allOf at the top are merged', () => {
  const $defs = { base: objectOf({ a: text }, { required: ['a'] }) }
  expect(repairParameters({ $defs, allOf: [{ $ref: '#/$defs/base' }, objectOf({ b: text })] })).toEqual(
    objectOf({ a: text, b: text }, { required: ['a'], $defs }),
  )
})

test.each([
  [text, /not an object/],
  [{ $ref: '#' }, /more than 500 parts/],
  [objectOf({ a: { description: 'x'.repeat(100_000) } }), /longer than/],
  [
    Array(50)
      .fill()
      .reduce((inner) => objectOf({ inner }), text),
    /nested/,
  ],
])('what cannot be repaired is refused with the cause (%#)', (schema, cause) => {
  expect(() => repairParameters(schema)).toThrow(cause)
})

test('any schema is refused, or becomes a plain object that needs no more repair', async () => {
  const keyword = fc.constantFrom('type', 'properties', 'items', 'anyOf', 'allOf', 'required', 'enum', '$ref', 'a')
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('array', 'object', '#/properties/a', null, true, 1),
      tie('schema'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
  }))
  await fc.assert(
    fc.property(schema, (written) => {
      let repaired = {}
      try {
        repaired = repairParameters(written)
      } catch (error) {
        return error instanceof UnusableTool
      }
      expect(repaired.type).toBe('object')
      expect(Object.keys(repaired).filter((key) => /Of$|^enum$|^\$ref$/.test(key))).toEqual([])
      expect(repairParameters(repaired)).toEqual(repaired)
    }),
  )
})

test('a schema is refused once its parts repeat too often, and one that only just fits is kept', () => {
  const fields = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`f${index}`, text]))
  const wide = objectOf(fields, { required: Object.keys(fields) })
  expect(repairParameters(wide)).toEqual(wide)
  const repeating = { $defs: { part: objectOf(fields) }, allOf: Array(200).fill({ $ref: '#/$defs/part' }) }
  expect(() => repairParameters(repeating)).toThrow('more than 25000 fields')
})

test('a flood of keywords is refused by its count, wherever it is', () => {
  const flood = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`k${index}`, 1]))
  for (const schema of [flood(26_000), objectOf({ a: flood(13_000), b: flood(13_000) })]) {
    expect(() => repairParameters(schema)).toThrow('more than 25000 fields')
  }
  expect(repairParameters(flood(3000))).toMatchObject({ k2999: 1 })
})
