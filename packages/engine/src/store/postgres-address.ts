import { readFileSync } from 'node:fs'
import { getCACertificates } from 'node:tls'
import type pg from 'pg'

/**
 * The driver's settings for an address. As in libpq, `sslrootcert=system` means the authorities that the system trusts,
 * and a full check of the server's name. The driver would look for a file called "system".
 */
export function connectionTo(url: string): Pick<pg.ClientConfig, 'connectionString' | 'ssl'> {
  const [address = '', query] = url.split(/\?(.*)/)
  const parameters = new URLSearchParams(query)
  if (parameters.get('sslrootcert') !== 'system') return { connectionString: url }

  const [cert, key] = ['sslcert', 'sslkey']
    .map((name) => parameters.get(name))
    .map((path) => path && readFileSync(path))
  // Any of these in the address would replace the whole of `ssl`.
  for (const name of ['ssl', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey']) parameters.delete(name)
  // Node's own list stands in where a small image has none.
  const ca = [...getCACertificates('system'), ...getCACertificates('default')]
  return { connectionString: `${address}?${parameters}`, ssl: { ca, cert: cert || undefined, key: key || undefined } }
}
