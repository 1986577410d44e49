/** The vectors of a segment's passages. One that is missing is all zeros. */
export interface VectorBlock {
  model: string
  dimensions: number
  values: Int8Array
  /** What gives each vector the length 1. */
  scales: Float32Array
  /** The mean of the vectors. Many models put all texts close together, so signs are taken from here. */
  centre: Float32Array
  /** A bit for each dimension of each vector: whether it lies above the centre. */
  signs: Uint8Array
  /** How far from the centre each of those bits stands for. */
  spreads: Float32Array
}

/** One byte for each dimension. Only a vector's direction matters, so its largest value becomes 127. */
export function quantize(vector: ArrayLike<number>): Int8Array {
  let largest = Number.MIN_VALUE
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at]!))
  const values = new Int8Array(vector.length)
  for (let at = 0; at < vector.length; at++) values[at] = Math.round((vector[at]! / largest) * 127)
  return values
}

export function packVectors(model: string, vectors: (Int8Array | undefined)[]): VectorBlock | undefined {
  const dimensions = vectors.find((vector) => vector?.length)?.length
  if (!dimensions) return undefined
  const width = Math.ceil(dimensions / 8)
  const values = new Int8Array(vectors.length * dimensions)
  const scales = new Float32Array(vectors.length)
  const centre = new Float32Array(dimensions)
  const signs = new Uint8Array(vectors.length * width)
  const spreads = new Float32Array(vectors.length)
  const present = [...vectors.entries()].filter(
    (entry): entry is [number, Int8Array] => entry[1]?.length === dimensions,
  )
  for (const [row, vector] of present) {
    let squares = 0
    for (const value of vector) squares += value * value
    const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0
    for (let at = 0; at < dimensions; at++) centre[at]! += (vector[at]! * scale) / present.length
    values.set(vector, row * dimensions)
    scales[row] = scale
  }
  for (const [row, vector] of present) {
    let [squares, sum] = [0, Number.MIN_VALUE]
    for (let at = 0; at < dimensions; at++) {
      const offset = vector[at]! * scales[row]! - centre[at]!
      squares += offset * offset
      sum += Math.abs(offset)
      if (offset > 0) signs[row * width + (at >> 3)]! |= 1 << (at & 7)
    }
    spreads[row] = squares / sum
  }
  return { model, dimensions, values, scales, centre, signs, spreads }
}

/** Compares a query's vector with passages': roughly with all of them, and then exactly with the likeliest. */
export class QueryVector {
  readonly #model: string
  readonly #unit: Float32Array
  /** For each byte of signs, what each of its 256 values adds to a similarity. */
  readonly #sums: Float32Array

  constructor(model: string, vector: Float32Array) {
    const length = Math.hypot(...vector) || 1
    this.#model = model
    this.#unit = vector.map((value) => value / length)
    this.#sums = new Float32Array(Math.ceil(vector.length / 8) * 256)
    for (let entry = 0; entry < this.#sums.length; entry++) {
      for (let bit = 0; bit < 8; bit++) {
        this.#sums[entry]! += (this.#unit[(entry >> 8) * 8 + bit] ?? 0) * (entry & (1 << bit) ? 1 : -1)
      }
    }
  }

  suits(block: VectorBlock | undefined): block is VectorBlock {
    return block?.model === this.#model && block.dimensions === this.#unit.length
  }

  /** Writes an estimate of each vector's cosine, from its signs alone: an eighth of the work. */
  estimate({ centre, signs, spreads }: VectorBlock, into: Float32Array): void {
    const sums = this.#sums
    const width = sums.length >> 8
    const base = this.#dot(centre, 0)
    for (let row = 0, at = 0; row < spreads.length; row++) {
      let sum = 0
      for (let byte = 0; byte < width; byte++) sum += sums[(byte << 8) | signs[at++]!]!
      into[row] = base + sum * spreads[row]!
    }
  }

  cosine({ values, scales, dimensions }: VectorBlock, row: number): number {
    return this.#dot(values, row * dimensions) * scales[row]!
  }

  #dot(values: Int8Array | Float32Array, start: number): number {
    const unit = this.#unit
    let sum = 0
    for (let at = 0; at < unit.length; at++) sum += unit[at]! * values[start + at]!
    return sum
  }
}
