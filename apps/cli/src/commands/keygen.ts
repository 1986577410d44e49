import { writeFileSync } from 'node:fs'
import { generateSiteKey } from '@millrace/service'

export function keygen(file: string): void {
  const { privateKey, publicKey } = generateSiteKey()
  try {
    writeFileSync(file, privateKey, { mode: 0o600, flag: 'wx' })
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    throw new Error(
      code === 'EEXIST' ? `${file} exists already, and was left alone.` : `Cannot write ${file} (${code}).`,
    )
  }
  console.error(`Wrote the private key to ${file}, for the relay's MILLRACE_SITE_KEY_FILE.`)
  console.error("The public key, for the API's sites.NAME.publicKey:")
  console.log(publicKey)
}
