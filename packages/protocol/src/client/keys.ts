import type { KeyList, KeyRequest, NewKey } from '../keys.ts'
import type { CallOptions, Transport } from './transport.ts'

/**
 * The caller's personal keys, reached as `client.keys`.
 *
 *     const { id, key } = await client.keys.create({ name: 'Editor', days: 30 })
 *     await client.keys.revoke(id)
 */
export class KeysClient {
  readonly #transport: Transport

  constructor(transport: Transport) {
    this.#transport = transport
  }

  /** What an app that speaks OpenAI's API needs besides a key. */
  get baseUrl(): string {
    return this.#transport.url('').href.replace(/\/$/, '')
  }

  /** The reply is the only copy of the key. */
  async create(body: KeyRequest, options?: CallOptions): Promise<NewKey> {
    return this.#transport.json({ method: 'POST', path: 'keys', body, signal: options?.signal })
  }

  /** It has `limits` only where the caller can make keys. */
  async list(options?: CallOptions): Promise<KeyList> {
    return this.#transport.json({ method: 'GET', path: 'keys', signal: options?.signal })
  }

  async revoke(id: string, options?: CallOptions): Promise<void> {
    await this.#transport.read({ method: 'DELETE', path: `keys/${encodeURIComponent(id)}`, signal: options?.signal })
  }
}
