const NULLS = '(?:,"(?!content"|delta"|choices")\\w+":null)*'
const LABEL =
  '"(?:id|object|created|model|provider|service_tier|system_fingerprint|obfuscation)":(?:"[\\w./:-]*"|[1-9]\\d*|null)'
const STRING = '"[^"\\\\\\0-\\x1f]*(?:\\\\(?:["\\\\/bfnrt]|u[\\da-fA-F]{4})[^"\\\\\\0-\\x1f]*)*"'
const HEAD = new RegExp(`^\\{(?:${LABEL},)*"choices":\\[\\{"index":0,"delta":\\{"content":`)
const REST = new RegExp(`(${STRING})${NULLS}\\}${NULLS}\\}\\]${NULLS}(?:,${LABEL})*\\}$`, 'y')
const LONGEST = 2000

/**
 * Reads the chunks of one stream that hold text and say nothing else, as nearly all do. Not parsing the labels around it
 * saves a tenth of what it costs to read a paced stream, and a third in a burst.
 */
export class PlainChunks {
  /** All that came before the text in the last such chunk. The next one mostly starts alike. */
  #head: string | undefined

  /** Undefined for any other chunk, which is parsed whole. */
  textOf(json: string): string | undefined {
    if (json.length > LONGEST) return undefined
    if (json.slice(0, this.#head?.length ?? 0) !== this.#head) this.#head = HEAD.exec(json)?.[0]
    if (this.#head === undefined) return undefined
    REST.lastIndex = this.#head.length
    const literal = REST.exec(json)?.[1]
    return literal?.includes('\\') ? JSON.parse(literal) : literal?.slice(1, -1)
  }
}
