import type { Readable } from 'node:stream'
import OpenAI from 'openai'
import type { Dispatcher } from 'undici'
import type { Image } from '../model.ts'
import type { ProviderSettings } from '../provider-settings.ts'
import type { Exchange } from './exchange.ts'
import { RequestBody } from './request-body.ts'

interface Handover extends RequestInit {
  exchange: Exchange
  images: Image[]
}

/**
 * The SDK addresses, authenticates and encodes each request. Its `fetch` hands the response to an `Exchange` and
 * returns at once, so no token passes through a web stream and nothing of the SDK's outlives the request's start.
 */
export class ProviderClient extends OpenAI {
  constructor(provider: ProviderSettings, dispatcher: Dispatcher) {
    // Each option that is left out would be read from an OPENAI_* variable, and sent to whichever provider this is.
    super({
      baseURL: provider.baseUrl,
      apiKey: provider.apiKey ?? 'unused',
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: 'off',
      maxRetries: 0,
      fetch: async (url, init) => handOver(dispatcher, new URL(String(url)), init as Handover),
    })
    // Set afterwards, since the constructor mixes OPENAI_CUSTOM_HEADERS into this option.
    this._options.defaultHeaders = { ...keyHeaders(provider), ...provider.headers }
  }

  /** `post` and not `create`, which encodes several times more slowly in order to watch for a `stream` field. */
  send(path: string, body: object, images: Image[], exchange: Exchange): void {
    const fetchOptions = { exchange, images } as object
    this.post(path, { body, fetchOptions }).asResponse().catch(exchange.fail.bind(exchange))
  }
}

function keyHeaders({ apiKey, dialect }: ProviderSettings): Record<string, string | null> {
  if (apiKey === undefined) return { authorization: null }
  return dialect.keyHeader === 'api-key' ? { authorization: null, 'api-key': apiKey } : {}
}

function handOver(dispatcher: Dispatcher, url: URL, init: Handover): Response {
  const body = new RequestBody(init.body as string, init.images)
  dispatcher.dispatch(
    {
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      headers: { ...Object.fromEntries(init.headers as Headers), 'content-length': String(body.byteLength) },
      // undici takes any iterable, though its types do not say so.
      body: body as unknown as Readable,
    },
    init.exchange,
  )
  return new Response()
}
