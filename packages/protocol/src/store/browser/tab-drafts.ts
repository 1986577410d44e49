import { isTyping } from '../drafts.ts'
import { readJson, type TextStorage } from '../storage.ts'

/**
 * A tab's drafts. It keeps its own, which a reload brings back. All tabs also list theirs under the same key in shared
 * storage, the latest last, so that a draft outlasts its tab. A tab that has none of its own borrows the latest.
 */
export class TabDrafts implements TextStorage {
  readonly #own: TextStorage
  readonly #shared: TextStorage
  readonly #borrowed = new Map<string, string>()

  constructor(own: TextStorage, shared: TextStorage) {
    this.#own = own
    this.#shared = shared
  }

  keys(): string[] {
    return [...this.#own.keys(), ...this.#shared.keys()]
  }

  get(key: string): string | undefined {
    return this.#own.get(key) ?? this.#borrow(key, this.#listed(key).at(-1))
  }

  set(key: string, value: string): void {
    this.#shared.set(key, JSON.stringify([...this.#others(key), value]))
    this.#own.set(key, value)
    this.#borrowed.delete(key)
  }

  delete(key: string): void {
    const others = this.#others(key)
    if (others.length > 0) this.#shared.set(key, JSON.stringify(others))
    else this.#shared.delete(key)
    this.#own.delete(key)
    this.#borrowed.delete(key)
  }

  /** Borrowed typing goes along with the tab that it came from, so a question that was sent there is not left here. */
  follow(key: string, { oldValue, newValue }: StorageEvent, show: (key: string, value?: string) => void): void {
    const borrowed = this.#borrowed.get(key)
    if (borrowed === undefined || !isTyping(key)) return
    const before: string[] = JSON.parse(oldValue ?? '[]')
    const after: string[] = JSON.parse(newValue ?? '[]')
    if (!before.includes(borrowed) || after.includes(borrowed)) return
    const successor = after.find((value) => !before.includes(value))
    show(key, this.#borrow(key, successor))
  }

  #borrow(key: string, value: string | undefined): string | undefined {
    if (value === undefined) this.#borrowed.delete(key)
    else this.#borrowed.set(key, value)
    return value
  }

  #listed(key: string): string[] {
    return readJson(this.#shared, key) ?? []
  }

  /** Of a choice, such as a model, only the latest is kept: an earlier one must not come back. */
  #others(key: string): string[] {
    const held = this.#own.get(key) ?? this.#borrowed.get(key)
    return isTyping(key) ? this.#listed(key).filter((value) => value !== held) : []
  }
}
