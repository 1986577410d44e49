import { createLocalJWKSet, errors, type JSONWebKeySet, type JWTVerifyGetKey } from 'jose'
import { z } from 'zod'
import type { Logger } from '../logger.ts'
import { Problem } from '../problem.ts'
import { httpUrl } from '../settings.ts'
import type { IssuerSettings, KeyTimes } from './settings.ts'

const fetchTimeoutMs = 5000
const discoveryDocument = z.object({ issuer: z.string(), jwks_uri: httpUrl })

/** Key sets by their source. Kept over a reload, it lets tokens be checked even while their issuer is down. */
export class KeySets {
  readonly #sets = new Map<string, JWTVerifyGetKey>()

  of(
    { issuer, jwksUrl }: Pick<IssuerSettings, 'issuer' | 'jwksUrl'>,
    fetchSet: () => Promise<JWTVerifyGetKey>,
    times: KeyTimes,
    logger: Logger,
  ): JWTVerifyGetKey {
    const source = JSON.stringify([issuer, jwksUrl, times])
    const set = this.#sets.get(source) ?? createKeySet(issuer, fetchSet, times, logger)
    this.#sets.set(source, set)
    return set
  }
}

/**
 * An issuer's published keys. jose's remote set fails as soon as its cache is stale, and then fetches for every token.
 * This one serves the last good keys up to their maximum age, and asks at most once in `retrySeconds`.
 */
function createKeySet(
  issuer: string,
  fetchSet: () => Promise<JWTVerifyGetKey>,
  times: KeyTimes,
  logger: Logger,
): JWTVerifyGetKey {
  let keys: JWTVerifyGetKey | undefined
  let loadedAt = Number.NEGATIVE_INFINITY
  let triedAt = Number.NEGATIVE_INFINITY
  let isFailing = false
  let loading: Promise<void> | undefined

  const secondsSince = (time: number): number => (performance.now() - time) / 1000
  const unavailable = (): Problem =>
    new Problem(503, 'issuer_unavailable', "The issuer's keys cannot be fetched, so the token cannot be checked.", {
      retryAfterSeconds: times.retrySeconds,
    })

  async function load(): Promise<void> {
    triedAt = performance.now()
    try {
      keys = await fetchSet()
      loadedAt = performance.now()
      isFailing = false
    } catch (err) {
      isFailing = true
      logger.warn({ issuer, err }, "cannot fetch the issuer's keys")
    }
    loading = undefined
  }

  function refresh(): Promise<void> | undefined {
    if (secondsSince(triedAt) >= times.retrySeconds) loading ??= load()
    return loading
  }

  function usableKeys(): JWTVerifyGetKey | undefined {
    return secondsSince(loadedAt) < times.maxAgeSeconds ? keys : undefined
  }

  const find: JWTVerifyGetKey = async (header, token) => {
    const usable = usableKeys()
    if (!usable) throw unavailable()
    return usable(header, token)
  }

  return async (header, token) => {
    if (secondsSince(loadedAt) >= times.refreshSeconds) {
      const refreshed = refresh()
      // Nobody waits for an issuer that is known to be down while the old keys still serve.
      if (!isFailing || !usableKeys()) await refreshed
    }
    try {
      return await find(header, token)
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error
      await refresh()
      // The key may be a new one that could not be fetched: that is no reason to make a client sign in again.
      if (isFailing) throw unavailable()
      return find(header, token)
    }
  }
}

export async function fetchKeys({ issuer, jwksUrl }: IssuerSettings): Promise<JWTVerifyGetKey> {
  return createLocalJWKSet((await fetchJson(jwksUrl ?? (await discoverKeysUrl(issuer)))) as JSONWebKeySet)
}

async function discoverKeysUrl(issuer: string): Promise<string> {
  const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`
  const { data } = discoveryDocument.safeParse(await fetchJson(url))
  if (!data) throw new Error(`${url} is not an OIDC discovery document`)
  // OpenID Connect Discovery 1.0, section 4.3.
  if (data.issuer !== issuer) throw new Error(`the issuer calls itself ${data.issuer}; the setting must match exactly`)
  if (/^https:/i.test(issuer) && !/^https:/i.test(data.jwks_uri)) throw new Error(`${url} names keys without TLS`)
  return data.jwks_uri
}

async function fetchJson(url: string): Promise<unknown> {
  const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(fetchTimeoutMs) })
  if (response.ok) return response.json()
  await response.body?.cancel()
  throw new Error(`${url} answered ${response.status}`)
}
