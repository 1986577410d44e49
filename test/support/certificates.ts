import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { findProgram } from './needs.ts'

export const openssl = findProgram('openssl')

/**
 * Writes `NAME.crt` and `NAME.key` into a folder, valid for two days. It signs itself, unless `signer` names another
 * certificate there. `relayEnv` has a relay serve it.
 */
export function makeCertificate(folder, { name = 'tls', altNames = 'IP:127.0.0.1', signer = undefined } = {}) {
  const args = [
    `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`,
    `-addext subjectAltName=${altNames} -keyout ${name}.key -out ${name}.crt`,
    ...(signer ? [`-CA ${signer}.crt -CAkey ${signer}.key`] : []),
  ]
  execFileSync(openssl, args.join(' ').split(' '), { cwd: folder, stdio: 'pipe' })
  const [certFile, keyFile] = ['crt', 'key'].map((part) => join(folder, `${name}.${part}`))
  return { certFile, keyFile, relayEnv: { MILLRACE_TLS_CERT_FILE: certFile, MILLRACE_TLS_KEY_FILE: keyFile } }
}
