import { commaList, httpUrl, plainName, type RawSettings, readWebSignIn, SettingsError } from '@millrace/service'
import { z } from 'zod'

const count = z.int().positive()
const rate = z.number().positive()
const seconds = z.number().positive().max(86_400)

const addressRange = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be an IP address or a CIDR range')

const upstreamUrl = httpUrl
  .transform((text) => new URL(text))
  .refine((url) => !(url.username || url.password || url.search || url.hash), 'must have no user, password or query')
  .refine((url) => !/\/v1\/?$/.test(url.pathname), 'must be given without /v1, which requests bring themselves')
const upstreamList = z.array(upstreamUrl).min(1)

const relaySection = z.strictObject({
  upstreams: upstreamList.optional(),
  maxStreams: count.default(10_000),
  maxStreamsPerUser: count.default(100),
  maxStreamsPerAddress: count.default(200),
  requestsPerSecond: rate.default(20_000),
  requestsPerSecondPerUser: rate.default(100),
  requestsPerSecondPerAddress: rate.default(100),
  maxBodyBytes: count.default(25 * 1024 * 1024),
  uploadSeconds: seconds.max(300).default(300),
  stalledUploadSeconds: seconds.default(30),
  stalledReaderSeconds: seconds.default(60),
  upstreamSilenceSeconds: seconds.default(120),
  upstreamAnswerSeconds: seconds.default(3600),
  resumeSeconds: z.number().min(0).max(86_400).default(120),
  healthCheckSeconds: seconds.default(1),
  drainSeconds: z.number().min(0).max(3660).default(20),
  trustedProxies: z.array(addressRange).default([]),
})

const relayEnv = z.object({
  MILLRACE_UPSTREAM_URL: commaList.pipe(upstreamList).optional(),
  MILLRACE_TLS_CERT_FILE: z.string().optional(),
  MILLRACE_TLS_KEY_FILE: z.string().optional(),
  MILLRACE_SITE_NAME: plainName.optional(),
  MILLRACE_SITE_KEY_FILE: z.string().optional(),
})

type RelayEnv = z.output<typeof relayEnv>

export type RelaySettings = z.output<typeof relaySection> & {
  upstreams: URL[]
  /** The file lists upstreams, but the variable outranks it. */
  ignoresListedUpstreams: boolean
  tls: [certFile: string, keyFile: string] | undefined
  site: [name: string, keyFile: string] | undefined
  /** Tells the API how this relay's users sign in to the web chat, where that is not the API's own way. */
  webSignIn: string | undefined
}

export function readRelaySettings(raw: RawSettings): RelaySettings {
  const env = raw.env(relayEnv)
  const signIn = readWebSignIn(raw)
  const section = raw.section('relay', relaySection.prefault({}))
  const upstreams = env.MILLRACE_UPSTREAM_URL ?? section.upstreams
  if (!upstreams) throw new SettingsError('MILLRACE_UPSTREAM_URL: is required')
  return {
    ...section,
    upstreams,
    ignoresListedUpstreams: Boolean(env.MILLRACE_UPSTREAM_URL && section.upstreams),
    tls: bothOrNeither(env, 'MILLRACE_TLS_CERT_FILE', 'MILLRACE_TLS_KEY_FILE'),
    site: bothOrNeither(env, 'MILLRACE_SITE_NAME', 'MILLRACE_SITE_KEY_FILE'),
    webSignIn: signIn.oidc || env.MILLRACE_SITE_NAME ? encodeURIComponent(JSON.stringify(signIn)) : undefined,
  }
}

type PairedName = Exclude<keyof RelayEnv, 'MILLRACE_UPSTREAM_URL'>

function bothOrNeither(env: RelayEnv, first: PairedName, second: PairedName): [string, string] | undefined {
  if (env[first] && env[second]) return [env[first], env[second]]
  if (env[first]) throw new SettingsError(`${second}: is required with ${first}`)
  if (env[second]) throw new SettingsError(`${first}: is required with ${second}`)
  return undefined
}
