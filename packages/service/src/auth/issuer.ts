import { createSecretKey } from 'node:crypto'
import type { Logger } from '../logger.ts'
import { claimNamesOf, qualify, readId, readList, readProfile, readUser } from './claims.ts'
import { fetchKeys, type KeySets } from './key-set.ts'
import { insufficientScope, invalidToken } from './refusals.ts'
import type { IssuerSettings, KeyTimes } from './settings.ts'
import { requireAccessToken } from './token-kind.ts'
import { type Verifier, verifyJwt } from './verify.ts'

const publicKeyAlgorithms = ['RS', 'PS', 'ES']
  .flatMap((family) => [`${family}256`, `${family}384`, `${family}512`])
  .concat('EdDSA', 'Ed25519')

export function createIssuerVerifier(
  settings: IssuerSettings,
  times: KeyTimes,
  logger: Logger,
  keySets: KeySets,
): Verifier {
  const { name, issuer, secret, scopes: allowed, requiredScopes = [] } = settings
  const key = secret ? createSecretKey(secret, 'utf8') : keySets.of(settings, () => fetchKeys(settings), times, logger)
  const algorithms = secret ? ['HS256'] : publicKeyAlgorithms
  const claims = claimNamesOf(settings)

  return async (token) => {
    const { payload, header, expiresAt } = await verifyJwt(token, key, { issuer, algorithms })
    const audiences = [payload[claims.audience]].flat()
    if (!settings.audience.some((audience) => audiences.includes(audience))) {
      throw invalidToken(`The token's "${claims.audience}" claim does not name this service.`)
    }
    requireAccessToken(header, payload, settings)
    const user = qualify(name, readUser(payload, claims.user, claims.program))
    const tenant = settings.tenant ?? qualify(name, readId(payload, claims.tenant))
    const scopes = readList(payload, claims.scopes)
    if (!requiredScopes.every((scope) => scopes.includes(scope))) throw insufficientScope(requiredScopes)
    return {
      tenant,
      user,
      scopes: allowed ? scopes.filter((scope) => allowed.includes(scope)) : scopes,
      ...readProfile(payload, claims),
      ...(name !== '' && !allowed && { cannotAdminister: true }),
      expiresAt,
    }
  }
}
