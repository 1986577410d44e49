import { createPrivateKey, X509Certificate } from 'node:crypto'
import { unwatchFile, watchFile } from 'node:fs'
import type { RequestListener } from 'node:http'
import { createSecureServer } from 'node:http2'
import { createSecureContext } from 'node:tls'
import { type HttpServer, type Logger, readSettingFile, SettingsError, serverLimits } from '@millrace/service'

/** Polling follows the links that certbot and Kubernetes swap, which a watch on the file would lose. */
const pollMs = 1000

/** Checks the files now, and returns what makes the server: HTTP/2 and HTTP/1.1 over TLS, reloaded when they change. */
export function createTlsServerFactory(
  certFile: string,
  keyFile: string,
  logger: Logger,
): (listener: RequestListener) => HttpServer {
  const pair = readPair(certFile, keyFile)
  return (listener) => {
    const fault = findDateFault(certFile)
    if (fault) logger.error(fault)
    const server = createSecureServer({
      ...pair,
      allowHTTP1: true,
      handshakeTimeout: serverLimits.headersTimeout,
      settings: { maxConcurrentStreams: 256 },
      // Over HTTP/2, a browser sends each cookie as a header of its own.
      maxHeaderListPairs: 1000,
      // In megabytes: room for the buffer of every stream, so that stalled ones do not get new ones refused.
      maxSessionMemory: 64,
    })
    server.on('request', listener)
    server.on('session', (session) => {
      // Closing a session lets its open streams end. A handshake may finish after a drain has begun.
      if (server.listening) session.setTimeout(serverLimits.keepAliveTimeout, () => session.close())
      else session.close()
    })

    function reload(): void {
      try {
        server.setSecureContext(readPair(certFile, keyFile))
        logger.info('certificate reloaded')
      } catch (err) {
        logger.warn({ err }, 'certificate not reloaded; the last good one stays')
      }
    }
    for (const file of [certFile, keyFile]) {
      watchFile(file, { interval: pollMs }, reload)
      server.on('close', () => unwatchFile(file, reload))
    }
    // Node's types omit the HTTP/1.1 half that `allowHTTP1` gives this server.
    return Object.assign(server, serverLimits) as unknown as HttpServer
  }
}

/** Says so if clients would refuse the certificate for its dates. The relay still starts, and waits for a renewal. */
export function findDateFault(certFile: string): string | undefined {
  const { validFromDate, validToDate } = new X509Certificate(readSettingFile('MILLRACE_TLS_CERT_FILE', certFile))
  const subject = `MILLRACE_TLS_CERT_FILE: ${certFile}`
  if (validToDate.getTime() < Date.now()) return `${subject} expired at ${validToDate.toISOString()}`
  return validFromDate.getTime() > Date.now()
    ? `${subject} is not valid until ${validFromDate.toISOString()}`
    : undefined
}

function readPair(certFile: string, keyFile: string): { cert: Buffer; key: Buffer } {
  const cert = readSettingFile('MILLRACE_TLS_CERT_FILE', certFile)
  const key = readSettingFile('MILLRACE_TLS_KEY_FILE', keyFile)
  let fault = `MILLRACE_TLS_CERT_FILE: ${certFile} is not a PEM certificate`
  try {
    createSecureContext({ cert })
    const certificate = new X509Certificate(cert)
    fault = `MILLRACE_TLS_KEY_FILE: ${keyFile} is not the unencrypted PEM key of the certificate`
    if (certificate.checkPrivateKey(createPrivateKey(key))) return { cert, key }
  } catch {
    // OpenSSL's own message names neither the file nor the cause.
  }
  throw new SettingsError(fault)
}
