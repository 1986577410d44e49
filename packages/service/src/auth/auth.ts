import { createLocalJWKSet, decodeJwt, type JSONWebKeySet } from 'jose'
import { LRUCache } from 'lru-cache'
import type { Caller } from '../caller.ts'
import type { Logger } from '../logger.ts'
import type { RawSettings } from '../settings.ts'
import { findToken, type RequestHead } from './credentials.ts'
import { createIssuerVerifier } from './issuer.ts'
import { KeySets } from './key-set.ts'
import { PERSONAL_KEY_ISSUER, verifyPersonalKey } from './personal-key.ts'
import { invalidToken } from './refusals.ts'
import { readAuthSettings } from './settings.ts'
import { createSiteVerifiers, readSites, siteOf } from './site.ts'
import type { Verifier } from './verify.ts'
import { createVoucherFinder, type VoucherFinder } from './vouchers.ts'

/** Each method refuses by throwing a `Problem`. */
export interface Auth {
  /** Who sent this request. Requests with the same token may share one `Caller`, so never change it. */
  authenticate(request: RequestHead): Promise<Caller>
  /** The request's token, unchecked: from its header or, where that is allowed, its cookie. */
  findToken(request: RequestHead): string
  /** The site or issuer that signs this caller in, if it is trusted. */
  findVoucher: VoucherFinder
}

interface AuthOptions {
  acceptSites?: boolean
  keySets?: KeySets
  /** Gives the API's `/v1/jwks.json`. With it, personal keys are accepted, whether or not they have been revoked. */
  fetchApiKeys?: () => Promise<unknown>
}

const cachedTokens = 20_000
const cachedCharacters = 32 * 1024 * 1024
/** A token is checked again this often, so that it stops working soon after its key is withdrawn. */
const recheckSeconds = 60

/** Reads and checks the settings, and makes no request until a token needs keys. A relay accepts no site's tokens. */
export function createAuth(
  raw: RawSettings,
  logger: Logger,
  { acceptSites = true, fetchApiKeys, keySets = new KeySets() }: AuthOptions = {},
): Auth {
  const verifiers = acceptSites ? createSiteVerifiers(raw) : new Map<string, Verifier>()
  const { issuers, keys, cookie } = readAuthSettings(raw, verifiers.size > 0)
  for (const settings of issuers) verifiers.set(settings.issuer, createIssuerVerifier(settings, keys, logger, keySets))
  if (fetchApiKeys) {
    const fetchSet = async () => createLocalJWKSet((await fetchApiKeys()) as JSONWebKeySet)
    // The API may sign with a new key at once, and is cheap to ask.
    const apiKeys = keySets.of({ issuer: PERSONAL_KEY_ISSUER }, fetchSet, { ...keys, retrySeconds: 1 }, logger)
    verifiers.set(PERSONAL_KEY_ISSUER, (token) => verifyPersonalKey(token, apiKeys))
  }

  const verified = new LRUCache<string, Caller>({
    max: cachedTokens,
    maxSize: cachedCharacters,
    sizeCalculation: (_, token) => token.length,
    ttl: Math.ceil(Math.min(recheckSeconds, keys.refreshSeconds) * 1000),
    // Otherwise the cache keeps a timer to save itself reading the clock.
    ttlResolution: 0,
  })

  async function verify(token: string): Promise<Caller> {
    const issuer = claimedIssuer(token)
    const verifier = verifiers.get(issuer)
    try {
      if (!verifier) throw invalidToken('The token\'s "iss" claim is not an issuer that this service trusts.')
      return await verifier(token)
    } catch (error) {
      // It shuts out a whole site, whose users can do nothing about it.
      const site = acceptSites && siteOf(issuer)
      const reason = verifier ? (error as Error).message : 'The config file has no such site.'
      if (site) logger.warn({ site, reason }, 'site token refused')
      throw error
    }
  }

  return {
    findToken: (request) => findToken(request, cookie),
    findVoucher: createVoucherFinder(acceptSites ? readSites(raw) : {}, issuers),
    async authenticate(request) {
      const token = findToken(request, cookie)
      const known = verified.get(token)
      if (known && known.expiresAt > Date.now()) return known

      const caller = await verify(token)
      verified.set(token, caller)
      return caller
    },
  }
}

function claimedIssuer(token: string): string {
  try {
    const { iss } = decodeJwt(token)
    return typeof iss === 'string' ? iss : ''
  } catch {
    throw invalidToken('The token is not a signed JWT.')
  }
}
