import type { Change } from '@millrace/protocol'
import type { Database, Notice } from './database.ts'

/** Brings each notice to the listeners of every instance, this one included. */
export class Notices {
  readonly #database: Database
  readonly #listeners: ((notice: Notice) => void)[] = []

  constructor(database: Database) {
    this.#database = database
    database.listen((notice) => this.#deliver(notice))
  }

  subscribe(listener: (notice: Notice) => void): void {
    this.#listeners.push(listener)
  }

  publish(notice: Notice): void {
    this.#deliver(notice)
    this.#database.broadcast(notice)
  }

  announce(owner: string, change: Change): void {
    this.publish({ kind: 'changed', owner, change })
  }

  #deliver(notice: Notice): void {
    for (const listener of this.#listeners) listener(notice)
  }
}
