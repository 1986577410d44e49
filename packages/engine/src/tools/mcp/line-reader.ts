const LINE_FEED = 0x0a
const EDGE_BYTES = 256

export interface LineSink {
  line(line: string): void
  /** Gets only the two ends of a line that passed the limit. */
  tooLong(start: string, end: string): void
}

/** Splits bytes into lines. Unlike `readline`, it never holds much more than `maxBytes`, and goes on after a longer line. */
export class LineReader {
  readonly #maxBytes: number
  readonly #sink: LineSink
  #pieces: Buffer[] = []
  #bytes = 0
  #start: string | undefined

  constructor(maxBytes: number, sink: LineSink) {
    this.#maxBytes = maxBytes
    this.#sink = sink
  }

  push(chunk: Buffer): void {
    let from = 0
    for (let at = chunk.indexOf(LINE_FEED); at !== -1; at = chunk.indexOf(LINE_FEED, from)) {
      this.#add(chunk.subarray(from, at))
      this.#endLine()
      from = at + 1
    }
    this.#add(chunk.subarray(from))
  }

  #add(piece: Buffer): void {
    this.#pieces.push(piece)
    this.#bytes += piece.length
    if (this.#bytes <= this.#maxBytes) return
    const held = Buffer.concat(this.#pieces)
    this.#start ??= held.toString('utf8', 0, EDGE_BYTES)
    this.#pieces = [held.subarray(-EDGE_BYTES)]
  }

  #endLine(): void {
    const [text, start] = [Buffer.concat(this.#pieces).toString(), this.#start]
    this.#pieces = []
    this.#bytes = 0
    this.#start = undefined
    if (start === undefined) this.#sink.line(text)
    else this.#sink.tooLong(start, text)
  }
}
