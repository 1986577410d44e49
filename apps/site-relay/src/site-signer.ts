import { createPrivateKey, type KeyObject } from 'node:crypto'
import { type Caller, readSettingFile, SettingsError, signSiteToken } from '@millrace/service'

/** Gives the token with which the site vouches for a caller. */
export type SiteSigner = (caller: Caller) => Promise<string>

export function createSiteSigner(site: string, keyFile: string): SiteSigner {
  const key = parseKey(readSettingFile('MILLRACE_SITE_KEY_FILE', keyFile))
  if (key?.asymmetricKeyType !== 'ed25519') {
    throw new SettingsError(`MILLRACE_SITE_KEY_FILE: ${keyFile} is not an Ed25519 private key; run "millrace keygen"`)
  }
  // A caller lives as long as its token stays in the cache of verified tokens, which so bounds this one too.
  const tokens = new WeakMap<Caller, Promise<string>>()
  return (caller) => {
    const token = tokens.get(caller) ?? signSiteToken(site, key, caller)
    tokens.set(caller, token)
    return token
  }
}

function parseKey(pem: Buffer): KeyObject | undefined {
  try {
    return createPrivateKey(pem)
  } catch {
    return undefined
  }
}
