import { z } from 'zod'
import { commaList, httpUrl, type RawSettings } from '../settings.ts'
import { SettingsError } from '../settings-error.ts'

export const presetNames = ['entra', 'keycloak', 'okta', 'auth0', 'cognito'] as const

export const plainName = z.string().regex(/^[\w.-]{1,64}$/, 'must be 1 to 64 letters, digits, dots, dashes or _')
export const scopeName = z.string().regex(/^[!#-[\]-~]+$/, 'must be one scope, with no spaces or quotes')

export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), z.array(item).min(1))
}

const text = z.string().min(1)
const preset = z.string().toLowerCase().pipe(z.enum(presetNames))
const secret = z.string().refine((value) => Buffer.byteLength(value) >= 32, 'must be 32 bytes or longer')

const listedIssuer = z.strictObject({
  name: plainName,
  issuer: text,
  audience: oneOrMore(text),
  jwksUrl: httpUrl.optional(),
  secret: secret.optional(),
  preset: preset.optional(),
  userClaim: text.optional(),
  tenantClaim: text.optional(),
  nameClaim: text.optional(),
  emailClaim: text.optional(),
  groupsClaim: text.optional(),
  scopeClaims: oneOrMore(text).optional(),
  requiredScopes: oneOrMore(scopeName).optional(),
  /** The only scopes that its tokens may grant. Without the list they grant any, but make nobody an administrator. */
  scopes: z.array(scopeName).optional(),
  tenant: text.optional(),
  acceptIdTokens: z.boolean('must be true or false').optional(),
})

/** The issuer that the environment names has the empty name. */
export type IssuerSettings = z.output<typeof listedIssuer> & {
  /** The OAuth clients with which the web chat and the command sign users in. */
  clientIds?: string[]
}

const keyTimes = z
  .strictObject({
    refreshSeconds: z.number().positive().default(300),
    retrySeconds: z.number().positive().max(30).default(10),
    maxAgeSeconds: z.number().positive().default(3600),
  })
  .refine((times) => times.retrySeconds <= times.refreshSeconds && times.refreshSeconds <= times.maxAgeSeconds, {
    error: 'needs retrySeconds <= refreshSeconds <= maxAgeSeconds',
  })

export type KeyTimes = z.output<typeof keyTimes>

const authSection = z.strictObject({ issuers: z.array(listedIssuer).default([]), keys: keyTimes.prefault({}) })

const cookieEnv = z.object({
  MILLRACE_AUTH_COOKIE: z
    .string()
    .regex(/^[\w!#$%&'*.^`|~+-]+$/, "must be a cookie's name")
    .optional(),
})

const clientEnv = z.object({
  MILLRACE_WEB_CLIENT_ID: text.exactOptional(),
  MILLRACE_COMMAND_CLIENT_ID: text.exactOptional(),
})

const mainIssuerEnv = z.object({
  MILLRACE_AUTH_ISSUER: text,
  MILLRACE_AUTH_AUDIENCE: commaList.pipe(z.array(text).min(1)),
  MILLRACE_AUTH_JWKS_URL: httpUrl.optional(),
  MILLRACE_AUTH_SECRET: secret.optional(),
  MILLRACE_AUTH_PRESET: preset.optional(),
  MILLRACE_AUTH_USER_CLAIM: text.optional(),
  MILLRACE_AUTH_TENANT_CLAIM: text.optional(),
  MILLRACE_AUTH_NAME_CLAIM: text.optional(),
  MILLRACE_AUTH_EMAIL_CLAIM: text.optional(),
  MILLRACE_AUTH_GROUPS_CLAIM: text.optional(),
  MILLRACE_AUTH_SCOPE_CLAIMS: commaList.optional(),
  MILLRACE_AUTH_REQUIRED_SCOPES: commaList.pipe(z.array(scopeName).min(1)).optional(),
  MILLRACE_AUTH_ACCEPT_ID_TOKENS: z.stringbool('must be true or false').optional(),
})

export interface AuthSettings {
  issuers: IssuerSettings[]
  keys: KeyTimes
  cookie: string | undefined
}

/** The environment must name an issuer unless the file lists some, or `hasSites`. */
export function readAuthSettings(raw: RawSettings, hasSites: boolean): AuthSettings {
  const { issuers, keys } = raw.section('auth', authSection.prefault({}))
  const isMainBegun = Object.keys(mainIssuerEnv.shape).some((name) => name in raw.env(z.looseObject({})))
  const main = isMainBegun || (issuers.length === 0 && !hasSites) ? [readMainIssuer(raw)] : []
  const all = [...main, ...issuers]
  issuers.forEach((settings, index) => {
    const at = `auth.issuers[${index}]`
    checkKeySource(settings, `${at}.issuer`, `${at}.jwksUrl`, `${at}.secret`)
    for (const field of ['name', 'issuer'] as const) {
      const first = all.find((other) => other[field] === settings[field])
      if (first !== settings) throw new SettingsError(`${at}.${field}: is the same as another issuer's`)
    }
  })
  const clientIds = Object.values(raw.env(clientEnv))
  return {
    issuers: all.map((issuer) => ({ ...issuer, clientIds })),
    keys,
    cookie: raw.env(cookieEnv).MILLRACE_AUTH_COOKIE,
  }
}

export function readMainIssuer(raw: RawSettings): IssuerSettings {
  const env = raw.env(mainIssuerEnv)
  const settings = {
    name: '',
    issuer: env.MILLRACE_AUTH_ISSUER,
    audience: env.MILLRACE_AUTH_AUDIENCE,
    jwksUrl: env.MILLRACE_AUTH_JWKS_URL,
    secret: env.MILLRACE_AUTH_SECRET,
    preset: env.MILLRACE_AUTH_PRESET,
    userClaim: env.MILLRACE_AUTH_USER_CLAIM,
    tenantClaim: env.MILLRACE_AUTH_TENANT_CLAIM,
    nameClaim: env.MILLRACE_AUTH_NAME_CLAIM,
    emailClaim: env.MILLRACE_AUTH_EMAIL_CLAIM,
    groupsClaim: env.MILLRACE_AUTH_GROUPS_CLAIM,
    scopeClaims: env.MILLRACE_AUTH_SCOPE_CLAIMS,
    requiredScopes: env.MILLRACE_AUTH_REQUIRED_SCOPES,
    acceptIdTokens: env.MILLRACE_AUTH_ACCEPT_ID_TOKENS,
  }
  checkKeySource(settings, 'MILLRACE_AUTH_ISSUER', 'MILLRACE_AUTH_JWKS_URL', 'MILLRACE_AUTH_SECRET')
  return settings
}

/** The preset of the trusted issuer at this address, if it has one. */
export function readPresetOf(raw: RawSettings, issuer: string): IssuerSettings['preset'] {
  const { MILLRACE_AUTH_ISSUER, MILLRACE_AUTH_PRESET } = raw.env(mainIssuerEnv.partial())
  if (issuer === MILLRACE_AUTH_ISSUER) return MILLRACE_AUTH_PRESET
  return raw.section('auth', authSection.prefault({})).issuers.find((listed) => listed.issuer === issuer)?.preset
}

function checkKeySource(settings: IssuerSettings, issuer: string, jwksUrl: string, secret: string): void {
  if (settings.jwksUrl && settings.secret) throw new SettingsError(`${secret}: set either this or ${jwksUrl}, not both`)
  if (!settings.jwksUrl && !settings.secret && !httpUrl.safeParse(settings.issuer).success) {
    throw new SettingsError(`${issuer}: must be an address for OIDC discovery, unless ${jwksUrl} or ${secret} is set`)
  }
}
