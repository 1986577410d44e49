const NULLS = '(?:,"(?!content"|delta"|choices")\\w+":null)*'
const LABEL =
  '"(?:id|object|created|model|provider|service_tier|system_fingerprint|obfuscation)":(?:"[\\w./:-]*"|[1-9]\\d*|null)'
const STRING = '"[^"\\\\\\0-\\x1f]*(?:\\\\(?:["\\\\/bfnrt]|u[\\da-fA-F]{4})[^"\\\\\\0-\\x1f]*)*"'
const PLAIN_CHUNK = new RegExp(
  `^\\{(?:${LABEL},)*"choices":\\[\\{"index":0,"delta":\\{"content":(${STRING})${NULLS}\\}${NULLS}\\}\\]${NULLS}(?:,${LABEL})*\\}$`,
)
const LONGEST = 2000

/**
 * The text of a chunk that says nothing else, as nearly all do. Not parsing the labels around it saves a tenth of
 * what it costs to read a paced stream, and a quarter in a burst. Undefined for any other chunk, which is parsed whole.
 */
export function plainTextOf(json: string): string | undefined {
  const literal = json.length <= LONGEST ? PLAIN_CHUNK.exec(json)?.[1] : undefined
  return literal?.includes('\\') ? JSON.parse(literal) : literal?.slice(1, -1)
}
