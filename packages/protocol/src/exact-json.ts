/** A double holds any number of 15 digits with an exponent of two. Only a longer one can be changed by reading it. */
const LONG_NUMBER = /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]+e[+-]?\d{3})/i
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.e+-]*/gi
/** Never leaves this module, so no text can hold it. */
const MARK = `${Math.random()}${Math.random()}:`

const { rawJSON = String } = JSON as { rawJSON?: (text: string) => unknown }

/**
 * `JSON.parse`, except that a number which it would round becomes a `JSON.rawJSON`, which `JSON.stringify` writes back
 * digit for digit. A browser that has no `JSON.rawJSON` gets the digits as a string.
 *
 * @example
 * JSON.stringify(parseExactJson('{"id":1234567890123456789}')) // '{"id":1234567890123456789}'
 */
export function parseExactJson(json: string, changeText?: (text: string) => string): unknown {
  const marked = quoteLongNumbers(json, MARK)
  if (marked === json && !changeText) return JSON.parse(json)
  // Quotes would make a key of a number, which is not JSON.
  if (marked !== json) JSON.parse(json)
  return JSON.parse(marked, (_key, value) => {
    if (typeof value !== 'string') return value
    return value.startsWith(MARK) ? rawJSON(value.slice(MARK.length)) : (changeText?.(value) ?? value)
  })
}

/**
 * Turns each number that `JSON.parse` would round into a string, for readers that parse with nothing else.
 *
 * @example
 * quoteLongNumbers('[7,1234567890123456789]') // '[7,"1234567890123456789"]'
 */
export function quoteLongNumbers(json: string, prefix = ''): string {
  if (!LONG_NUMBER.test(json)) return json
  let isInString = false
  return json.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString
    return !isInString && LONG_NUMBER.test(token) && String(Number(token)) !== token ? `"${prefix}${token}"` : token
  })
}
