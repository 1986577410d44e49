import { Client, ConnectionError } from '@millrace/protocol/client'
import { httpUrl, issueToken, readSettings, routeFetchThroughProxy } from '@millrace/service'
import { LOCAL_USER, LocalSetup } from './local-setup.ts'
import { explainCause } from './reasons.ts'

export interface ClientOptions {
  url?: string
  assistant?: string
  model?: string
  session?: string
}

export interface Connection {
  /** With no `/v1` and no slash at its end. */
  url: string
  token(): Promise<string>
}

const DEFAULT_URL = 'http://127.0.0.1:8788'
const TOKEN_SECONDS = 600
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

/** Finds the server that a command speaks to, and how to sign in to it. */
export function findConnection(givenUrl: string | undefined): Connection {
  const { env } = process
  routeFetchThroughProxy(readSettings(env))
  const local = new LocalSetup(env)
  const address = httpUrl.safeParse(givenUrl ?? (env.MILLRACE_URL || local.address() || DEFAULT_URL))
  if (!address.success) throw new Error('The address must start with http:// or https://')
  const { origin, pathname, hostname } = new URL(address.data)
  const url = origin + pathname.replace(/(\/v1)?\/?$/, '')

  const givenToken = env.MILLRACE_TOKEN?.trim().replace(/^bearer /i, '')
  if (givenToken) {
    if (!/^[\w.~+/=-]+$/.test(givenToken)) throw new Error('MILLRACE_TOKEN: is not a token')
    return { url, token: async () => givenToken }
  }
  // A token that opens this folder's own server is never sent to another machine.
  const maySign = local.hasOwnKeys || LOOPBACK.test(hostname) || url === local.address()
  const signingEnv = maySign && local.signingEnv()
  if (!signingEnv) {
    throw new Error(`There is no token for ${url}. Set MILLRACE_TOKEN, or run this where "millrace start" runs.`)
  }
  const settings = readSettings(signingEnv)
  return { url, token: () => issueToken(settings, { user: LOCAL_USER, lifetimeSeconds: TOKEN_SECONDS }) }
}

export function createClient(connection: Connection): Client {
  return new Client({ ...connection, retries: 2 })
}

/** Adds the address and the network's reason to a failure that is about the address. */
export function describeFailure(error: unknown, { url }: Connection): string {
  if (!(error instanceof ConnectionError)) return (error as Error).message
  const reason = error.code === 'unreachable' ? explainCause(error.cause) : ''
  return `${url}: ${reason ? error.message.replace(/\.$/, '') + reason : error.message}`
}
