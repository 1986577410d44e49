import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readStoreSettings } from '@millrace/engine/src/store/open.ts'
import { readSettingFile, readSettings, SettingsError } from '@millrace/service'
import { z } from 'zod'

export type Environment = Record<string, string | undefined>

export const LOCAL_USER = 'local'

const SECRET_FILE = 'auth-secret'
const ADDRESS_FILE = 'address'

const authEnv = z.object({
  MILLRACE_AUTH_ISSUER: z.string().optional(),
  MILLRACE_AUTH_AUDIENCE: z.string().optional(),
  MILLRACE_AUTH_JWKS_URL: z.string().optional(),
  MILLRACE_AUTH_SECRET: z.string().optional(),
})

/** What `start` keeps in the data folder, through which the other commands find it and sign in to it. */
export class LocalSetup {
  readonly #env: Environment
  readonly #folder: string
  readonly #auth: z.output<typeof authEnv>
  /** The settings say who signs tokens, so the folder's secret must open nothing. */
  readonly hasOwnKeys: boolean

  constructor(env: Environment) {
    const raw = readSettings(env)
    this.#env = env
    // A client has no use for the DATABASE_URL of whatever project it is run in.
    this.#folder = readStoreSettings(readSettings({ MILLRACE_DATA_DIR: env.MILLRACE_DATA_DIR })).MILLRACE_DATA_DIR
    this.#auth = raw.env(authEnv)
    const { MILLRACE_AUTH_ISSUER, MILLRACE_AUTH_JWKS_URL, MILLRACE_AUTH_SECRET } = this.#auth
    const listed = raw.section('auth', z.looseObject({ issuers: z.unknown().optional() }).optional())?.issuers
    this.hasOwnKeys = Boolean(MILLRACE_AUTH_ISSUER || MILLRACE_AUTH_JWKS_URL || MILLRACE_AUTH_SECRET || listed)
  }

  /** The environment, completed for signing tokens. Undefined where there is no secret to sign them with. */
  signingEnv(): Environment | undefined {
    const secret = this.hasOwnKeys ? this.#auth.MILLRACE_AUTH_SECRET : this.#read(SECRET_FILE)
    if (secret === undefined) return undefined
    const defaults = { MILLRACE_AUTH_ISSUER: 'millrace-start', MILLRACE_AUTH_AUDIENCE: 'millrace' }
    return { ...this.#env, ...defaults, ...this.#auth, MILLRACE_AUTH_SECRET: secret }
  }

  /** Makes the secret once, so that tokens outlast a restart. */
  ensureSecret(): void {
    if (this.hasOwnKeys || this.#read(SECRET_FILE)) return
    this.#write(SECRET_FILE, randomBytes(32).toString('base64url'))
  }

  /** Where `start` listens, while it runs. */
  address(): string | undefined {
    return this.#read(ADDRESS_FILE)
  }

  announce(url: string): void {
    this.#write(ADDRESS_FILE, url)
    process.once('exit', () => rmSync(join(this.#folder, ADDRESS_FILE), { force: true }))
  }

  #read(name: string): string | undefined {
    const path = join(this.#folder, name)
    if (!existsSync(path)) return undefined
    return readSettingFile('MILLRACE_DATA_DIR', path).toString().trim() || undefined
  }

  #write(name: string, line: string): void {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
      writeFileSync(join(this.#folder, name), `${line}\n`, { mode: 0o600 })
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      throw new SettingsError(`MILLRACE_DATA_DIR: cannot write to ${this.#folder} (${code})`)
    }
  }
}
