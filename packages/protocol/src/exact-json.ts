/** A double holds any number of 15 digits with an exponent of two. Only a longer one can be changed by reading it. */
const LONG_NUMBER = /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]+e[+-]?\d{3})/i
/** Never leaves this module, so no text can hold it. */
const MARK = `${Math.random()}${Math.random()}:`
/** `JSON.stringify` overflows the stack at under twice this depth. */
const MOST_DEPTH = 2500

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
  return mapTexts(JSON.parse(marked), 0, (text) =>
    text.startsWith(MARK) ? rawJSON(text.slice(MARK.length)) : (changeText?.(text) ?? text),
  )
}

/** Changes each string in place. A reviver would do the same in ten times as long. */
function mapTexts(value: unknown, depth: number, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value)
  if (typeof value !== 'object' || value === null) return value
  if (depth > MOST_DEPTH) throw new RangeError('The JSON is nested too deep')
  const holder = value as Record<string | number, unknown>
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    holder[key] = mapTexts(holder[key], depth + 1, change)
  }
  return value
}

/**
 * Turns each number that `JSON.parse` would round into a string, for readers that parse with nothing else.
 *
 * @example
 * quoteLongNumbers('[7,1234567890123456789]') // '[7,"1234567890123456789"]'
 */
export function quoteLongNumbers(json: string, prefix = ''): string {
  if (!LONG_NUMBER.test(json)) return json
  const quoteOrNumber = /"|-?\d[\d.e+-]*/gi
  let [quoted, copied] = ['', 0]
  for (let match = quoteOrNumber.exec(json); match; match = quoteOrNumber.exec(json)) {
    const [token] = match
    if (token === '"') {
      quoteOrNumber.lastIndex = endOfString(json, match.index)
    } else if (LONG_NUMBER.test(token) && String(Number(token)) !== token) {
      quoted += `${json.slice(copied, match.index)}"${prefix}${token}"`
      copied = quoteOrNumber.lastIndex
    }
  }
  return quoted + json.slice(copied)
}

/** Jumps from quote to quote, since a string may hold megabytes of a file. */
function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote !== -1; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0
    while (json[quote - backslashes - 1] === '\\') backslashes++
    if (backslashes % 2 === 0) return quote + 1
  }
  return json.length
}
