import { hash } from 'node:crypto'
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'

const loginSchema = z.object({
  server: z.string(),
  /** Kept from the sign-in, so that the server cannot later have the refresh token sent elsewhere. */
  issuer: z.string(),
  clientId: z.string(),
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  /** Both are absent where the issuer does not say how long a token lasts. */
  renewAt: z.number().optional(),
  expiresAt: z.number().optional(),
})

export type Login = z.output<typeof loginSchema>

/** Longer than a renewal, which is two requests. */
const LOCK_WAIT_MS = 45_000
const LOCK_POLL_MS = 25

/** The user's sign-in to one server, in a file that only they can read. */
export class LoginFile {
  readonly server: string
  readonly #folder: string
  readonly #path: string

  constructor(server: string, env: NodeJS.ProcessEnv) {
    const { XDG_CONFIG_HOME: config = '' } = env
    this.server = server
    this.#folder = join(isAbsolute(config) ? config : join(homedir(), '.config'), 'millrace', 'logins')
    this.#path = join(this.#folder, `${hash('sha256', server).slice(0, 32)}.json`)
  }

  exists(): boolean {
    return existsSync(this.#path)
  }

  /** A damaged file is no sign-in. */
  read(): Login | undefined {
    try {
      const login = loginSchema.parse(JSON.parse(readFileSync(this.#path, 'utf8')))
      return login.server === this.server ? login : undefined
    } catch {
      return undefined
    }
  }

  /** Call it within `locked`. A reader sees the old file or the new one, never a part. */
  write(login: Login): void {
    const draft = `${this.#path}.new`
    writeFileSync(draft, JSON.stringify(login), { mode: 0o600, flush: true })
    renameSync(draft, this.#path)
  }

  /** Call it within `locked`. */
  remove(): void {
    for (const path of [this.#path, `${this.#path}.new`]) rmSync(path, { force: true })
  }

  /**
   * Runs `work` in one command at a time. Node has no file locks, so this takes SQLite's, which the system frees when
   * its holder is killed.
   */
  async locked<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const { default: Database } = await import('better-sqlite3')
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    chmodSync(this.#folder, 0o700)
    const lock = new Database(`${this.#path}.lock`, { timeout: 0 })
    const deadline = performance.now() + LOCK_WAIT_MS
    try {
      while (!lock.inTransaction) {
        try {
          lock.exec('BEGIN IMMEDIATE')
        } catch (error) {
          if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error
          if (performance.now() > deadline) throw new Error('another millrace command is holding the sign-in')
          await sleep(LOCK_POLL_MS)
        }
      }
      return await work()
    } finally {
      lock.close()
    }
  }
}
