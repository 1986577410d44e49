import type { Transport } from '@modelcontextprotocol/client'
import type { Interruption } from './failure.ts'

/** Where a server is, and as whom it is reached. */
export interface Endpoint {
  /** Each connection to a local server is a process, and two of them must not run at once on the same data. */
  isLocal: boolean
  /** It speaks for one of many callers, so it sends nothing unasked and keeps no stream open. */
  isPersonal?: true
  createTransport(): ServerTransport
}

export interface ServerTransport extends Transport {
  /** Why the server's side ended the transport for good, if it did. */
  readonly ending: Interruption | undefined
  /** Ends the session as well as the transport. Never rejects. */
  end(): Promise<void>
}
