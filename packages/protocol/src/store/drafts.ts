import { type Signal, signal } from '@preact/signals-core'
import type { FileRef, Files } from './files.ts'
import { BLANK, type Outgoing } from './outgoing.ts'
import { readJson, type TextStorage, writeJson } from './storage.ts'

export interface Edit {
  message: string
  files: FileRef[]
}

/** What is in a chat's question box. */
export interface Draft extends Edit {
  /** Why a question or a file was given back. */
  problem?: string | undefined
  /** A question that was given back and yet may have arrived. Sent again unchanged, it is not asked twice. */
  unconfirmed?: Outgoing | undefined
}

/** What can be typed in a chat and left unsent. An edit is named by its question, and a comment by its answer. */
interface Kinds {
  question: Draft
  edit: Edit
  comment: string
  title: string
  assistant: string
  model: string
  /** The user has agreed that a rating is shared with administrators. */
  sharesRatings: true
}

const EMPTY: Draft = { message: '', files: [] }

/** Whether a key holds a question, an edit or a comment. */
export function isTyping(key: string): boolean {
  return /\/(question|edit|comment)\//.test(key)
}

/** All that the user has typed or chosen and not sent, each with its own chat. It is stored as it changes. */
export class Drafts {
  readonly #storage: TextStorage
  readonly #files: Files
  readonly #onUnkept: () => void
  readonly #values = new Map<string, Signal<unknown>>()

  constructor(storage: TextStorage, files: Files, onUnkept: () => void) {
    this.#storage = storage
    this.#files = files
    this.#onUnkept = onUnkept
  }

  /** Reads a signal, so a view that calls it is kept current. */
  get<Kind extends keyof Kinds>(chatId: string, kind: Kind, name = ''): Kinds[Kind] | undefined {
    return this.#signal(`${chatId}/${kind}/${name}`).value as Kinds[Kind] | undefined
  }

  set<Kind extends keyof Kinds>(chatId: string, kind: Kind, name: string, value: Kinds[Kind] | undefined): void {
    this.#write(`${chatId}/${kind}/${name}`, value)
  }

  question(chatId: string): Draft {
    return this.get(chatId, 'question') ?? EMPTY
  }

  changeQuestion(chatId: string, change: Partial<Draft>): void {
    const draft = { ...this.question(chatId), ...change }
    this.set(chatId, 'question', '', draft.message || draft.files.length > 0 || draft.problem ? draft : undefined)
  }

  /** Puts text and files in the question box, before anything that has been typed there since. */
  prepend(chatId: string, earlier: Draft): void {
    const { message, files } = this.question(chatId)
    const joined = [earlier.message, message].filter(Boolean).join('\n')
    this.changeQuestion(chatId, { ...earlier, message: joined, files: [...earlier.files, ...files] })
  }

  /** Carries the question box over to a chat's new id. */
  move(from: string, to: string): void {
    const [draft, there] = [this.question(from), this.question(to)]
    const holdsAll =
      draft.message.startsWith(there.message) &&
      there.files.every((file, at) => JSON.stringify(file) === JSON.stringify(draft.files[at]))
    // Another window may have carried it over already, as it stood then.
    if (holdsAll && to !== BLANK) this.changeQuestion(to, draft)
    else this.prepend(to, draft)
    for (const key of this.#keysOf(from)) this.#write(key, undefined)
  }

  discard(chatId: string): void {
    this.#files.drop(this.question(chatId).files)
    for (const key of this.#keysOf(chatId)) {
      // Deleting this window's draft uncovers another window's under the same key.
      do this.#write(key, undefined)
      while (this.#storage.get(key))
    }
  }

  /** Shows what another window has stored. */
  showStored(key: string, json: string | undefined): void {
    this.#signal(key).value = json && JSON.parse(json)
  }

  isTypingIn(chatId: string): boolean {
    return this.#keysOf(chatId).some((key) => isTyping(key) && this.#signal(key).peek())
  }

  chatIds(): string[] {
    return [...new Set(this.#keys().map((key) => key.slice(0, key.indexOf('/'))))]
  }

  #keys(): string[] {
    return [...this.#storage.keys(), ...this.#values.keys()]
  }

  #keysOf(chatId: string): string[] {
    return this.#keys().filter((key) => key.startsWith(`${chatId}/`))
  }

  #signal(key: string): Signal<unknown> {
    const value = this.#values.get(key) ?? signal(readJson(this.#storage, key))
    this.#values.set(key, value)
    return value
  }

  #write(key: string, value: unknown): void {
    this.#signal(key).value = value
    if (!writeJson(this.#storage, key, value)) this.#onUnkept()
  }
}
