import { Client, ConnectionError } from '@millrace/protocol/client'
import { httpUrl, issueToken, readSettings, routeFetchThroughProxy } from '@millrace/service'
import { isLoopback } from './addresses.ts'
import { LOCAL_USER, LocalSetup } from './local-setup.ts'
import { accessToken } from './login/access-token.ts'
import { LoginFile } from './login/login-file.ts'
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
  /** After a 401 it is given the token that was refused. */
  token(refused?: string): Promise<string>
}

const DEFAULT_URL = 'http://127.0.0.1:8788'
const TOKEN_SECONDS = 600

/** Finds the server that a command speaks to. */
export function findServer(givenUrl: string | undefined): { url: string; local: LocalSetup } {
  const { env } = process
  routeFetchThroughProxy(readSettings(env))
  const local = new LocalSetup(env)
  const address = httpUrl.safeParse(givenUrl ?? (env.MILLRACE_URL || local.address() || DEFAULT_URL))
  if (!address.success) throw new Error('The address must start with http:// or https://')
  const { origin, pathname } = new URL(address.data)
  return { url: origin + pathname.replace(/(\/v1)?\/?$/, ''), local }
}

/** Finds that server, and how to sign in to it. */
export function findConnection(givenUrl: string | undefined): Connection {
  const { env } = process
  const { url, local } = findServer(givenUrl)
  const givenToken = env.MILLRACE_TOKEN?.trim().replace(/^bearer /i, '')
  if (givenToken) {
    if (!/^[\w.~+/=-]+$/.test(givenToken)) throw new Error('MILLRACE_TOKEN: is not a token')
    return { url, token: async () => givenToken }
  }
  const login = new LoginFile(url, env)
  if (login.exists()) return { url, token: (refused) => accessToken(login, refused) }
  // A token that opens this folder's own server is never sent to another machine.
  const maySign = local.hasOwnKeys || isLoopback(new URL(url)) || url === local.address()
  const signingEnv = maySign && local.signingEnv()
  if (!signingEnv) {
    throw new Error(
      `There is no token for ${url}. Set MILLRACE_TOKEN, use "millrace login", or run this where "millrace start" runs.`,
    )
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
