/** A double holds any number of 15 digits with an exponent of two. Only a longer one can be changed by reading it. */
const LONG_NUMBER = /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]+e[+-]?\d{3})/i
/** Never leaves this module, so no text can hold it. */
const MARK = `${Math.random()}${Math.random()}:`
/** `JSON.stringify` overflows the stack at under twice this depth. */
const MOST_DEPTH = 2500
const TOKENS_A_STEP = 2000

const { rawJSON = String } = JSON as { rawJSON?: (text: string) => unknown }

/**
 * `JSON.parse`, except that a number which it would round becomes a `JSON.rawJSON`, which `JSON.stringify` writes back
 * digit for digit. A browser that has no `JSON.rawJSON` gets the digits as a string.
 *
 * @example
 * JSON.stringify(parseExactJson('{"id":1234567890123456789}')) // '{"id":1234567890123456789}'
 */
export function parseExactJson(json: string, changeText?: (text: string) => string): unknown {
  return finish(parseExactJsonInSteps(json, changeText))
}

/** The same in short steps, between which a server can do other work. Each gives the count of such numbers so far. */
export function* parseExactJsonInSteps(
  json: string,
  changeText?: (text: string) => string,
): Generator<number, unknown> {
  const [marked, count] = yield* quoteInSteps(json, MARK)
  yield count
  if (count === 0 && !changeText) return JSON.parse(json)
  // Quotes would make a key of a number, which is not JSON.
  if (count > 0) JSON.parse(json)
  yield count
  const value = JSON.parse(marked)
  yield count
  return mapTexts(value, 0, (text) =>
    text.startsWith(MARK) ? rawJSON(text.slice(MARK.length)) : (changeText?.(text) ?? text),
  )
}

function finish<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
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
  return finish(quoteInSteps(json, prefix))[0]
}

function* quoteInSteps(json: string, prefix: string): Generator<number, [quoted: string, count: number]> {
  if (!LONG_NUMBER.test(json)) return [json, 0]
  const quoteOrNumber = /"|-?\d[\d.e+-]*/gi
  let [quoted, copied, count, tokens] = ['', 0, 0, 0]
  for (let match = quoteOrNumber.exec(json); match; match = quoteOrNumber.exec(json)) {
    const [token] = match
    if (token === '"') {
      quoteOrNumber.lastIndex = endOfString(json, match.index)
    } else if (LONG_NUMBER.test(token) && String(Number(token)) !== token) {
      quoted += `${json.slice(copied, match.index)}"${prefix}${token}"`
      copied = quoteOrNumber.lastIndex
      count++
    }
    if (++tokens % TOKENS_A_STEP === 0) yield count
  }
  return [quoted + json.slice(copied), count]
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
