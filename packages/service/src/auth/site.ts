import { createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { errors, SignJWT } from 'jose'
import { z } from 'zod'
import type { Caller } from '../caller.ts'
import type { RawSettings } from '../settings.ts'
import { qualify, readId, readList, readProfile, readUser } from './claims.ts'
import { invalidToken } from './refusals.ts'
import { oneOrMore, plainName, scopeName } from './settings.ts'
import { type Verifier, verifyJwt } from './verify.ts'

// Both ends of site identity: the token that a site's relay signs, and the API's check of it.

const algorithm = 'Ed25519'
const audience = 'urn:millrace:api'
const issuerPrefix = 'urn:millrace:site:'
/** A site's tenant becomes part of its users' ids, which must fit an entry of a PostgreSQL index. */
const longestEncodedTenant = 1024

const publicKey = z.string().regex(/^[\w-]{43}$/, 'must be the public key that "millrace keygen" printed')

const sitesSection = z
  .record(
    plainName,
    z.strictObject({
      tenant: z.string().min(1),
      publicKey: oneOrMore(publicKey),
      scopes: z.array(scopeName).default([]),
    }),
  )
  .default({})

function issuerOf(site: string): string {
  return issuerPrefix + site
}

/** The site that an issuer stands for, if it is the well-formed name of one. */
export function siteOf(issuer: string): string | undefined {
  return issuer.startsWith(issuerPrefix) ? plainName.safeParse(issuer.slice(issuerPrefix.length)).data : undefined
}

export function readSites(raw: RawSettings): z.output<typeof sitesSection> {
  return raw.section('sites', sitesSection)
}

/** Each site's tenant, by the site's name. */
export function readSiteTenants(raw: RawSettings): Map<string, string> {
  return new Map(Object.entries(readSites(raw)).map(([name, { tenant }]) => [name, tenant]))
}

/** A private key as PEM, for the relay, and its public key as one line, for the API's `sites`. */
export function generateSiteKey(): { privateKey: string; publicKey: string } {
  const { privateKey } = generateKeyPairSync('ed25519')
  return { privateKey: String(privateKey.export({ type: 'pkcs8', format: 'pem' })), publicKey: publicKeyOf(privateKey) }
}

function publicKeyOf(privateKey: KeyObject): string {
  return String(createPublicKey(privateKey).export({ format: 'jwk' }).x)
}

/** A token in which a site vouches for a caller. It expires when the caller's own does. */
export function signSiteToken(site: string, privateKey: KeyObject, caller: Caller): Promise<string> {
  return new SignJWT({ site_tenant: caller.tenant, scope: caller.scopes, name: caller.name, groups: caller.groups })
    .setProtectedHeader({ alg: algorithm, kid: publicKeyOf(privateKey) })
    .setIssuer(issuerOf(site))
    .setAudience(audience)
    .setSubject(caller.user)
    .setExpirationTime(Math.floor(caller.expiresAt / 1000))
    .sign(privateKey)
}

/** A verifier for each of the config file's `sites`, by the issuer that its tokens name. */
export function createSiteVerifiers(raw: RawSettings): Map<string, Verifier> {
  const verifiers = new Map<string, Verifier>()
  for (const [site, settings] of Object.entries(readSites(raw))) {
    const issuer = issuerOf(site)
    const getKey = ({ kid = '' }): KeyObject => {
      if (!settings.publicKey.includes(kid)) throw new errors.JWKSNoMatchingKey()
      return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: kid } })
    }
    verifiers.set(issuer, async (token) => {
      const { payload, expiresAt } = await verifyJwt(token, getKey, { issuer, audience, algorithms: [algorithm] })
      // The site's own tenants only keep its users apart. Which tenant they all belong to is the API's to say.
      const localTenant = encodeURIComponent(readId(payload, 'site_tenant'))
      if (localTenant.length > longestEncodedTenant) {
        throw invalidToken(`The token's tenant must be at most ${longestEncodedTenant} bytes when percent-encoded.`)
      }
      return {
        tenant: settings.tenant,
        user: qualify(localTenant ? `site:${site}:${localTenant}` : `site:${site}`, readUser(payload, 'sub')),
        scopes: readList(payload, ['scope']).filter((scope) => settings.scopes.includes(scope)),
        ...readProfile(payload),
        site,
        expiresAt,
      }
    })
  }
  return verifiers
}
