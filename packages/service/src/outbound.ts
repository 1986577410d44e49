import type { OnReadOpts, Socket } from 'node:net'
import { Agent, type Dispatcher, EnvHttpProxyAgent, setGlobalDispatcher } from 'undici'
import { z } from 'zod'
import { httpUrl, type RawSettings } from './settings.ts'

/** As curl does, takes `proxy.example.com:3128` to mean HTTP. */
const proxy = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(httpUrl)
  .optional()

const proxyEnv = z.object({
  http_proxy: proxy,
  HTTP_PROXY: proxy,
  https_proxy: proxy,
  HTTPS_PROXY: proxy,
  no_proxy: z.string().optional(),
  NO_PROXY: z.string().optional(),
})

/** Node would allocate 64 KiB for each read, and a read is mostly one token. HTTP/2 reads its socket in its own way. */
const onread: OnReadOpts = {
  buffer: Buffer.allocUnsafe(64 * 1024),
  callback(this: Socket, length, buffer) {
    return this.push(Buffer.from(buffer.subarray(0, length)))
  },
}

/**
 * An undici dispatcher that honours `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`, and never sends loopback traffic to a
 * proxy. It trusts what Node trusts, so `NODE_EXTRA_CA_CERTS` adds a private CA.
 */
export function createDispatcher(raw: RawSettings, options: Agent.Options = {}): Dispatcher {
  const env = raw.env(proxyEnv)
  const httpProxy = env.http_proxy ?? env.HTTP_PROXY ?? ''
  const httpsProxy = env.https_proxy ?? env.HTTPS_PROXY ?? ''
  if (!httpProxy && !httpsProxy)
    return new Agent({ ...(options.allowH2 === false && { connect: { onread } }), ...options })
  const noProxy = `localhost,127.0.0.1,::1,${env.no_proxy ?? env.NO_PROXY ?? ''}`
  return new EnvHttpProxyAgent({ ...options, httpProxy, httpsProxy, noProxy })
}

/** Makes global `fetch` honour the proxy variables, which by itself it ignores. Call it once, at start-up. */
export function routeFetchThroughProxy(raw: RawSettings): void {
  setGlobalDispatcher(createDispatcher(raw))
}

/** The end of a message about a failed connection: what to do if its code means an unknown authority, or nothing. */
export function adviseOnTrust(code: unknown): string {
  const isUntrusted = /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF)/.test(String(code))
  return isUntrusted ? '. To trust this certificate, set NODE_EXTRA_CA_CERTS to the PEM file of its authority' : ''
}
