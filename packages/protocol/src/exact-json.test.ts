import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseExactJson, parseExactJsonInSteps, quoteLongNumbers } from './exact-json.ts'

test.each([
  '9007199254740993',
  '-1234567890123456789',
  '1000000000000000000000000',
  '0.1234567890123456789',
  '12345678901234567.89',
  '1e400',
  '-1.5E-400',
  '1.23456789012345678e+5',
])('%s keeps its digits', (number) => {
  const json = `{"a":[${number},"\\\\",${number}],"b":"\\" ${number}"}`
  expect(JSON.stringify(parseExactJson(json))).toBe(json)
  expect(JSON.parse(quoteLongNumbers(json))).toEqual({ a: [number, '\\', number], b: `" ${number}` })
})

test('what a double holds is read as usual, beside any long integer', async () => {
  await fc.assert(
    fc.property(fc.json(), fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }), (json, integer) => {
      const [value, exact] = parseExactJson(`[${json},${integer}]`)
      expect(value).toEqual(JSON.parse(json))
      expect(JSON.stringify(exact)).toBe(String(integer))
    }),
  )
})

test.each(['{12345678901234567891:1}', '[012345678901234567891]', '[1234567890123456.7.8]'])(
  '%s is no JSON',
  (text) => {
    expect(() => parseExactJson(text)).toThrow(SyntaxError)
  },
)

test('a long text is read in many steps, which count only the numbers that a double would round', () => {
  const counts = [...parseExactJsonInSteps(`[${'0.30000000000000004,'.repeat(20_000)}9007199254740993]`)]
  expect([counts.length > 10, counts.at(-1)]).toEqual([true, 1])
})

test('a member named __proto__ stays a member', () => {
  const json = '{"__proto__":9007199254740993}'
  expect(JSON.stringify(parseExactJson(json))).toBe(json)
})
