import { chownSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLogger, createTracing } from '@millrace/service'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { settingsOf } from '../identity/support.ts'
import { makeCertificate, openssl } from '../support/certificates.ts'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { nginxPath, startNginxWith } from '../support/nginx.ts'
import { initdb, startPostgres } from '../support/postgres.ts'
import { root, startApi } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { createUser } from '../support/user.ts'
import { forTest } from './support.ts'

const appOrigins = ['tauri://localhost', 'app://obsidian.md', 'app://.', 'safari-web-extension://3F2A-B1']
const stack = {}
beforeAll(async () => {
  const env = { MILLRACE_CORS_ORIGINS: appOrigins.join('/, ') }
  const pool = { name: 'pool', issuer: 'http://127.0.0.1/pool', audience: 'web', preset: 'cognito' }
  const web = { MILLRACE_WEB_CLIENT_ID: 'web', MILLRACE_WEB_ISSUER: pool.issuer }
  const relay = { env: { ...env, ...web }, config: { auth: { issuers: [pool] } } }
  Object.assign(stack, await startStack({ env, relay }))
})
afterAll(() => stack.close())

test("the web chat learns that its relay's users sign in with Cognito", async () => {
  const { oidc } = await (await fetch(`${stack.url}/app/config.json`)).json()
  expect(oidc).toMatchObject({ preset: 'cognito', scope: 'openid profile' })
})

describe('a token of 20 KB with 16 KB of cookies', () => {
  async function askAt(url) {
    const user = await createUser(url, { groups: Array.from({ length: 400 }, () => crypto.randomUUID()) })
    return (await user.ask('Hi', { cookie: `a=${'x'.repeat(16_000)}` })).text
  }

  test.each(['api', 'relay'])('passes the %s', async (program) => {
    expect(await askAt(stack[program].url)).toBe('Hello')
  })

  test.skipIf(!nginxPath)('passes deploy/nginx.conf', async () => {
    const shipped = readFileSync(join(root, 'deploy/nginx.conf'), 'utf8')
    const nginx = await forTest(startNginxWith(shipped.replace('http://127.0.0.1:8788', stack.url)))
    expect(await askAt(nginx.url)).toBe('Hello')
  })
})

test.each(['api', 'relay'])("the %s admits an app's own origin, and no other with it", async (program) => {
  async function allowed(origin) {
    const headers = { origin, 'access-control-request-method': 'POST' }
    const reply = await fetch(`${stack[program].url}/v1/chat`, { method: 'OPTIONS', headers })
    return reply.headers.get('access-control-allow-origin')
  }
  expect(await Promise.all(appOrigins.map(allowed))).toEqual(appOrigins)
  expect(await Promise.all(['null', 'tauri://other', 'http://localhost'].map(allowed))).toEqual([null, null, null])
})

test.each([
  [{ OTEL_SDK_DISABLED: 'TRUE', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, 0],
  [{ OTEL_TRACES_EXPORTER: 'none' }, 0],
  [{ OTEL_TRACES_SAMPLER: 'always_off' }, 0],
  [{ OTEL_TRACES_SAMPLER: 'parentbased_always_off' }, 1],
  [
    {
      OTEL_SDK_DISABLED: 'false',
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf',
    },
    1,
  ],
])('with %o, a trace that its client keeps is exported %i times', async (env, times) => {
  let exports = 0
  const collector = await forTest(
    serve((_, response) => {
      exports++
      response.end()
    }),
  )
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', collector.url)
  onTestFinished(() => vi.unstubAllEnvs())
  const raw = settingsOf({ OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, ...env })
  const tracing = await createTracing('test', raw, createLogger('test', raw))
  tracing?.startRequest('GET', { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` }).end()
  await tracing?.close()
  expect(exports).toBe(times)
})

test.skipIf(!initdb || !openssl)("sslrootcert=system checks PostgreSQL against the system's authorities", async () => {
  const folder = await forTest(makeFolder())
  const { keyFile: key, certFile: cert } = makeCertificate(folder.path, { altNames: 'DNS:localhost' })
  // Under root, PostgreSQL runs as nobody.
  if (process.getuid() === 0) for (const path of [folder.path, key]) chownSync(path, 65534, 65534)
  const postgres = await forTest(
    startPostgres({ settings: { fsync: 'off', ssl: 'on', ssl_cert_file: cert, ssl_key_file: key } }),
  )
  const DATABASE_URL = `${postgres.url.replace('127.0.0.1', 'localhost')}?sslrootcert=system`

  await expect(startApi({ env: { DATABASE_URL } })).rejects.toThrow('self-signed certificate')
  const api = await forTest(
    startApi({ env: { DATABASE_URL: `${DATABASE_URL}&sslmode=verify-full`, SSL_CERT_FILE: cert } }),
  )
  expect((await (await createUser(api.url)).ask('Hi')).ending).toEqual({ reason: 'stop' })
})
