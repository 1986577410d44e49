import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { guardOf, type LocatedFolder, problemWith, realPathOf, type WatchedFolder } from './folders.ts'
import { type Finding, walk } from './walk.ts'

/** How long a search may wait for its turn while folders are walked. */
const SLICE_MS = 4

/** What differs from the scan before. */
export interface FolderChanges {
  key: string
  /** Why the folder cannot be read. Its documents are then kept as they are. */
  problem?: string | undefined
  changed: Finding[]
  removed: string[]
}

/** Looks at folders synchronously, to leave Node's shared thread pool to the server. */
export class FolderScanner {
  readonly #folders: (LocatedFolder & { findings: Map<string, Finding> })[]
  #sliceStart = 0
  #workMs = 0

  constructor(folders: WatchedFolder[]) {
    this.#folders = folders.map((folder) => ({ ...folder, realPath: folder.path, findings: new Map() }))
  }

  /** `workMs` leaves out the time that other work had the thread. */
  async scan(): Promise<{ changes: FolderChanges[]; workMs: number }> {
    this.#workMs = 0
    this.#sliceStart = performance.now()
    // Resolved each time, since a deploy may point a link at a new folder.
    for (const folder of this.#folders) folder.realPath = realPathOf(folder)
    const guards = this.#folders.map((folder) => guardOf(folder, this.#folders))
    const roots = this.#folders.flatMap(({ realPath }, index) => (guards[index] ? [] : realPath))
    const changes: FolderChanges[] = []
    for (const [index, folder] of this.#folders.entries()) {
      const { key, findings: before } = folder
      const guard = guards[index]
      const skipped = `its files belong to ${guard?.path}, and follow the rule of that folder`
      const problemBefore = problemWith(folder)
      const findings = await this.#collect(guard ? [{ path: '', skipped }] : walk(folder.realPath, roots))
      const problem = problemBefore ?? problemWith(folder)
      if (!problem) folder.findings = findings
      const changed = [...folder.findings.values()].filter((one) => stampOf(before.get(one.path)) !== stampOf(one))
      changes.push({ key, problem, changed, removed: [...before.keys()].filter((path) => !folder.findings.has(path)) })
    }
    return { changes, workMs: this.#workMs + performance.now() - this.#sliceStart }
  }

  read(realPath: string): Uint8Array {
    return new Uint8Array(readFileSync(realPath))
  }

  readAll(realPaths: string[]): (Uint8Array | Error)[] {
    return realPaths.map((realPath) => {
      try {
        return this.read(realPath)
      } catch (error) {
        return error as Error
      }
    })
  }

  /** Those of the collections whose folders cannot be read at this moment. */
  missing(keys: string[]): string[] {
    return this.#folders.filter((folder) => keys.includes(folder.key) && problemWith(folder)).map(({ key }) => key)
  }

  /**
   * Says of each document whether it may be shown. One from a folder must be there now, under this instance's rules:
   * the store may still have a file that is gone, or that an instance with other settings has added.
   */
  holds(documents: { collection: string; path: string }[]): boolean[] {
    return documents.map(({ collection, path }) => {
      const folder = this.#folders.find(({ key }) => key === collection)
      return !folder || ('stamp' in (folder.findings.get(path) ?? {}) && existsSync(join(folder.path, path)))
    })
  }

  async #collect(findings: Iterable<Finding>): Promise<Map<string, Finding>> {
    const byPath = new Map<string, Finding>()
    for (const finding of findings) {
      byPath.set(finding.path, finding)
      const sliceMs = performance.now() - this.#sliceStart
      if (sliceMs < SLICE_MS) continue
      this.#workMs += sliceMs
      await setImmediate()
      this.#sliceStart = performance.now()
    }
    return byPath
  }
}

function stampOf(finding: Finding | undefined): string | undefined {
  return finding && ('skipped' in finding ? finding.skipped : finding.stamp)
}
