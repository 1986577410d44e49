// Collections for what lives only as long as a request. A `Map` or `Set` leaves its entries behind in each table that it
// replaces, and V8 takes those for live until a full collection. So every request's objects would reach the old
// generation, which costs a quarter of a short answer's CPU. These tables hold only cells, which are emptied.

interface Cell<Value> {
  value: Value | undefined
}

/**
 * Like a `Map`.
 *
 *     const runs = new TransientMap<Run>()
 *     runs.set(answerId, run)
 */
export class TransientMap<Value> {
  readonly #cells = new Map<string, Cell<Value>>()

  get size(): number {
    return this.#cells.size
  }

  has(key: string): boolean {
    return this.#cells.has(key)
  }

  get(key: string): Value | undefined {
    return this.#cells.get(key)?.value
  }

  set(key: string, value: Value): void {
    const cell = this.#cells.get(key)
    if (cell) cell.value = value
    else this.#cells.set(key, { value })
  }

  delete(key: string): void {
    const cell = this.#cells.get(key)
    if (cell) cell.value = undefined
    this.#cells.delete(key)
  }

  keys(): Iterable<string> {
    return this.#cells.keys()
  }

  values(): Iterable<Value> {
    return valuesOf(this.#cells.values())
  }
}

/**
 * Like a `Set`, but a value leaves by the function that adding it gave.
 *
 *     const open = new TransientSet<Socket>()
 *     socket.on('close', open.add(socket))
 */
export class TransientSet<Value> {
  readonly #cells = new Set<Cell<Value>>()

  get size(): number {
    return this.#cells.size
  }

  /** The function says whether the value was still there. */
  add(value: Value): () => boolean {
    const cell: Cell<Value> = { value }
    this.#cells.add(cell)
    return () => {
      cell.value = undefined
      return this.#cells.delete(cell)
    }
  }

  [Symbol.iterator](): Iterator<Value> {
    return valuesOf(this.#cells)
  }
}

function* valuesOf<Value>(cells: Iterable<Cell<Value>>): Generator<Value> {
  for (const { value } of cells) yield value as Value
}
