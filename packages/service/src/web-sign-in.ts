import { z } from 'zod'
import { presetNames, readPresetOf } from './auth/settings.ts'
import { commaList, httpUrl, type RawSettings } from './settings.ts'

/**
 * The API serves the web chat, but a relay's users may sign in elsewhere than the API's. The relay says where in this
 * request header, as percent-encoded JSON. It changes nothing but the reply to the request that carries it.
 */
export const WEB_SIGN_IN_HEADER = 'x-millrace-sign-in'

/** It becomes part of a content security policy, where a space, `;` or `*` would mean something. */
const address = httpUrl.refine((url) => /^[\w.:[\]-]+$/.test(URL.parse(url)?.host ?? ''), 'must name one host')

export const webSignInSchema = z.object({
  oidc: z
    .object({
      issuer: address,
      clientId: z.string(),
      /** For `millrace login`, where the issuer wants a native app registered apart. */
      commandClientId: z.string().optional(),
      scope: z.string(),
      parameters: z.record(z.string(), z.string()),
      otherOrigins: z.array(address),
      /** Tells the page of an issuer that departs from OIDC. */
      preset: z.enum(presetNames).optional(),
    })
    .optional(),
})

export type WebSignIn = z.output<typeof webSignInSchema>

const oidcEnv = z.object({
  MILLRACE_WEB_CLIENT_ID: z.string(),
  MILLRACE_COMMAND_CLIENT_ID: z.string().optional(),
  MILLRACE_WEB_SCOPE: commaList.optional(),
  MILLRACE_WEB_AUTH_PARAMETERS: z.string().optional(),
  MILLRACE_WEB_ISSUER_ORIGINS: commaList.pipe(z.array(address)).default([]),
  MILLRACE_AUTH_REQUIRED_SCOPES: commaList.default([]),
})

/** How the web chat signs its users in: with OIDC where a client id is set, and otherwise with a link. */
export function readWebSignIn(raw: RawSettings): WebSignIn {
  const set = raw.env(z.looseObject({}))
  if (!set.MILLRACE_WEB_CLIENT_ID) return {}
  const env = raw.env(oidcEnv)
  const issuerName =
    set.MILLRACE_AUTH_ISSUER && !set.MILLRACE_WEB_ISSUER ? 'MILLRACE_AUTH_ISSUER' : 'MILLRACE_WEB_ISSUER'
  const issuer = raw.env(z.object({ [issuerName]: address }))[issuerName] as string
  const preset = readPresetOf(raw, issuer)
  // An issuer's name for a scope is not always the token's, so a scope that is set is sent as it is.
  const scopes = env.MILLRACE_WEB_SCOPE ?? defaultScopes(preset, env.MILLRACE_AUTH_REQUIRED_SCOPES)
  return {
    oidc: {
      issuer,
      clientId: env.MILLRACE_WEB_CLIENT_ID,
      commandClientId: env.MILLRACE_COMMAND_CLIENT_ID,
      scope: [...new Set(['openid', ...scopes])].join(' '),
      parameters: Object.fromEntries(new URLSearchParams(env.MILLRACE_WEB_AUTH_PARAMETERS)),
      otherOrigins: env.MILLRACE_WEB_ISSUER_ORIGINS,
      preset,
    },
  }
}

/** Cognito has these and its resource servers' `server/scope`. Any other required scope is the name of a group. */
const cognitoScope = /^(email|phone|aws\.cognito\.signin\.user\.admin)$|\//

function defaultScopes(preset: string | undefined, required: string[]): string[] {
  // Cognito refuses a scope that it does not have, and gives a refresh token unasked.
  return preset === 'cognito'
    ? ['profile', ...required.filter((scope) => cognitoScope.test(scope))]
    : ['profile', 'offline_access', ...required]
}
