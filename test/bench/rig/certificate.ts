import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { makeFolder } from '../../support/folders.ts'

/** The files of a self-signed certificate for 127.0.0.1. */
export async function makeCertificate(scope) {
  const folder = await scope.own(makeFolder())
  const [certFile, keyFile] = ['cert.pem', 'key.pem'].map((name) => join(folder.path, name))
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench -days 1'.split(' ')
  const files = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', certFile, '-keyout', keyFile]
  execFileSync('openssl', [...request, ...files], { stdio: 'pipe' })
  return { certFile, keyFile }
}
