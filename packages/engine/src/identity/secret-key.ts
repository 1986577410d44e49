import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { existsSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readSettingFile, SettingsError } from '@millrace/service'
import { type IdentitySettings, SECRET_KEY_ADVICE } from './settings.ts'

const KEY_FILE = 'secret-key'
const CIPHER = 'aes-256-gcm'
const IV_BYTES = 12
const TAG_BYTES = 16

/**
 * Encrypts what the store must not hold in the clear. Each purpose has a key of its own.
 *
 *     const sealed = secretKey.seal('grant', tokens)
 *     secretKey.open<Tokens>('grant', sealed)
 */
export class SecretKey {
  readonly #source: IdentitySettings['secret']
  #secret: string | undefined

  /** Nothing is read or made until the first use. */
  constructor(source: IdentitySettings['secret']) {
    this.#source = source
  }

  seal(purpose: string, value: unknown): string {
    const iv = randomBytes(IV_BYTES)
    const cipher = createCipheriv(CIPHER, this.#keyFor(purpose), iv)
    const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()])
    return Buffer.concat([iv, cipher.getAuthTag(), text]).toString('base64url')
  }

  /** Gives nothing for what another key has sealed. */
  open<Value>(purpose: string, sealed: string): Value | undefined {
    const key = this.#keyFor(purpose)
    const bytes = Buffer.from(sealed, 'base64url')
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
      decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES))
      const text = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()])
      return JSON.parse(text.toString())
    } catch {
      return undefined
    }
  }

  #keyFor(purpose: string): Buffer {
    if (!this.#source) throw new SettingsError(`MILLRACE_SECRET_KEY: is required with PostgreSQL; ${SECRET_KEY_ADVICE}`)
    this.#secret ??= 'key' in this.#source ? this.#source.key : readOrMake(join(this.#source.folder, KEY_FILE))
    return Buffer.from(hkdfSync('sha256', this.#secret, 'millrace', purpose, 32))
  }
}

/** It is renamed into place, so that a crash cannot leave half a key. */
function readOrMake(path: string): string {
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true })
    renameSync(`${path}.new`, path)
  }
  const key = readSettingFile('MILLRACE_DATA_DIR', path).toString().trim()
  if (key.length < 32) throw new SettingsError(`MILLRACE_DATA_DIR: ${path} holds no key; restore it or remove it`)
  return key
}
