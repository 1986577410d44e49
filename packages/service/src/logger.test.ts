import { expect, test } from 'vitest'
import { describeError } from './logger.ts'

test('an error is logged with its code and causes, and without what libraries attach or quote', () => {
  const parsing = new SyntaxError('"private" is not valid JSON')
  const query = new Error('cannot use postgres://app:private@db with Bearer private\n    at sk-private', {
    cause: parsing,
  })
  const described = describeError(Object.assign(query, { code: '23505', detail: 'private', parameters: ['private'] }))
  expect(described).toMatchObject({ code: '23505', cause: { type: 'SyntaxError' } })
  expect(described.stack[0]).toContain('logger.test.ts')
  expect(JSON.stringify(described)).not.toContain('private')
})

test('an error that is its own cause is still logged', () => {
  const error = new Error('again')
  error.cause = error
  expect(JSON.stringify(describeError(error)).match(/"again"/g)).toHaveLength(5)
})
