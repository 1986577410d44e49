import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { crc32 } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import type { Segment } from './segment.ts'

/** Raise it whenever terms or segments change, so that old files are built again. */
const FORMAT = 2
/** Instances that share a data folder take a file each. */
const MOST_FILES = 8

/** Keeps segments for the next start. It is only a cache: where it cannot be written, the index lives in memory. */
export class SegmentFile {
  readonly segments = new Map<Segment, number | undefined>()
  #file: Sqlite.Database | undefined

  constructor(folder: string) {
    for (let number = 1; number <= MOST_FILES; number++) {
      const path = join(folder, `search-index-${number}.db`)
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 })
        this.#open(path)
        return
      } catch (error) {
        this.close()
        this.segments.clear()
        const { code = '' } = error as { code?: string }
        if (code === 'SQLITE_BUSY') continue
        if (!/^(SQLITE_(CORRUPT|NOTADB)|$)/.test(code)) return
        for (const suffix of ['', '-wal']) rmSync(path + suffix, { force: true })
      }
    }
  }

  add(segment: Segment): void {
    const data = serialize(segment)
    const result = this.#tryTo('insert into segments (checksum, data) values (?, ?)', crc32(data), data)
    this.segments.set(segment, result && Number(result.lastInsertRowid))
  }

  remove(segment: Segment): void {
    this.#tryTo('delete from segments where id = ?', this.segments.get(segment) ?? null)
    this.segments.delete(segment)
  }

  close(): void {
    this.#file?.close()
    this.#file = undefined
  }

  #open(path: string): void {
    try {
      writeFileSync(path, '', { mode: 0o600, flag: 'wx' })
    } catch {
      // It is there already. Opening it here would lift the lock that another engine in this process may have on it.
    }
    const file = new Sqlite(path, { timeout: 0 })
    this.#file = file
    file.exec(`pragma locking_mode = exclusive; pragma page_size = 65536; pragma auto_vacuum = full; pragma journal_mode = wal;
      pragma synchronous = normal; pragma secure_delete = on; pragma cache_size = -1000`)
    if (file.pragma('user_version', { simple: true }) !== FORMAT) {
      file.exec(`drop table if exists segments;
        create table segments (id integer primary key, checksum integer not null, data blob not null);
        pragma user_version = ${FORMAT}`)
    }
    const rows = file.prepare<[], { id: number; checksum: number; data: Buffer }>('select * from segments order by id')
    for (const { id, checksum, data } of rows.iterate()) {
      // SQLite does not notice damage inside a value, and a damaged segment would miss passages for good.
      if (crc32(data) !== checksum) throw new Error('A segment is damaged')
      this.segments.set(deserialize(data), id)
    }
  }

  #tryTo(text: string, ...values: unknown[]): Sqlite.RunResult | undefined {
    try {
      return this.#file?.prepare(text).run(...values)
    } catch {
      // A full disk costs the next start some time, and nothing else.
      return undefined
    }
  }
}
