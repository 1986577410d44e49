import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { generateSiteKey } from '@millrace/service'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import { makeCertificate, openssl } from '../support/certificates.ts'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { startApi } from '../support/programs.ts'
import { authEnv } from '../support/tokens.ts'
import { main, run } from './command.ts'

const [north, other] = [generateSiteKey(), generateSiteKey()]
const folder = makeFolder({
  'north.pem': north.privateKey,
  'other.pem': other.privateKey,
  'docs/good.md': 'The mill turns.',
  'docs/bad.md': Buffer.from([0, 1, 2, 0, 255]),
})
afterAll(folder.close)

const check = (env, options) => run(['check'], { cwd: folder.path, env: { ...authEnv, ...env }, ...options })
const fault = (text) => ({ code: 1, stdout: expect.stringMatching(`FAULT .*${text}`) })

describe.skipIf(!inject('postgresUrl')).concurrent('PostgreSQL', () => {
  async function asNewUser(url) {
    const username = `user_${randomBytes(6).toString('hex')}`
    await query(url, `create user ${username}`)
    return Object.assign(new URL(url), { username }).href
  }

  const withTable = (statement) => async (url) => {
    await query(url, statement)
    return url
  }

  test.for([
    ['may not create tables', asNewUser],
    ['table "sessions"; give Millrace a database of its own', withTable('create table sessions (sid text)')],
    ['table "schema_version"; give', withTable('create table schema_version as select 12 as version')],
    ['is read-only', (url) => `${url}?options=-c%20default_transaction_read_only%3Don`],
    ['asks for TLS, which this PostgreSQL does not offer', (url) => `${url}?sslmode=verify-full`],
    ['percent-encode', (url) => url.replace('@', ':a%ab@')],
  ])('check and the API both say: %s', async ([cause, spoil], { expect }) => {
    const env = { DATABASE_URL: await spoil(await createDatabase(inject('postgresUrl'))) }
    expect(await check(env)).toMatchObject(fault(`DATABASE_URL: .*${cause}`))
    await expect(startApi({ env })).rejects.toThrow(new RegExp(`with 1: DATABASE_URL: .*${cause}.*$`))
  })

  test('check and the API both name a listener that hears nothing', async ({ expect, onTestFinished }) => {
    const env = {
      DATABASE_URL: await createDatabase(inject('postgresUrl')),
      DATABASE_LISTEN_URL: inject('postgresUrl'),
    }
    const api = await startApi({ env })
    onTestFinished(() => api.close())
    const message = 'DATABASE_LISTEN_URL: LISTEN hears nothing'
    expect(await check(env)).toMatchObject(fault(message))
    await expect.poll(() => api.lines.join()).toContain(message)
  })
})

describe.concurrent('a site', () => {
  let api
  beforeAll(async () => {
    api = await startApi({ config: { sites: { north: { tenant: 'acme', publicKey: north.publicKey } } } })
    return () => api.close()
  })

  test.for([
    ['north', 'other.pem', 'signature'],
    ['nort', 'north.pem', 'no such site'],
  ])('named %s with %s fails the check, and the API logs why', async ([site, keyFile, reason], { expect }) => {
    const env = { MILLRACE_UPSTREAM_URL: api.url, MILLRACE_SITE_NAME: site, MILLRACE_SITE_KEY_FILE: keyFile }
    expect(await check(env)).toMatchObject(fault(`refuses the site ${site};`))
    await expect.poll(() => api.lines.join('\n')).toMatch(new RegExp(`"site":"${site}".*${reason}.*site token refused`))
  })
})

describe.skipIf(!openssl).concurrent('a certificate', () => {
  let url
  beforeAll(async () => {
    makeCertificate(folder.path)
    const [key, cert] = ['tls.key', 'tls.crt'].map((name) => readFileSync(join(folder.path, name)))
    const server = createServer({ key, cert }, (_, response) => response.end()).listen(0, '127.0.0.1')
    await once(server, 'listening')
    url = `https://127.0.0.1:${server.address().port}`
    return () => server.close()
  })

  test.for([
    [0, 'ok    certificate'],
    [3, 'FAULT certificate: MILLRACE_TLS_CERT_FILE: tls.crt expired at'],
    [-1, 'FAULT certificate: MILLRACE_TLS_CERT_FILE: tls.crt is not valid until'],
  ])('is checked against the clock, %i days on', async ([days, finding], { expect }) => {
    const clock = `data:text/javascript,Date.now = () => ${Date.now() + days * 86_400_000}`
    const env = { MILLRACE_UPSTREAM_URL: url, MILLRACE_TLS_CERT_FILE: 'tls.crt', MILLRACE_TLS_KEY_FILE: 'tls.key' }
    const command = [process.execPath, '--import', clock, main]
    const { stdout, code } = await check({ ...env, NODE_EXTRA_CA_CERTS: 'tls.crt' }, { command })
    expect([stdout, code]).toEqual([expect.stringContaining(finding), days === 0 ? 0 : 1])
  })

  test('that is self-signed makes ask, doctor and check name NODE_EXTRA_CA_CERTS', async ({ expect }) => {
    expect((await run(['ask', '--url', url, 'Hi'], { env: authEnv })).stderr).toContain('NODE_EXTRA_CA_CERTS')
    expect((await run(['doctor', url], { env: authEnv })).stderr).toContain('NODE_EXTRA_CA_CERTS')
    expect(await check({ MILLRACE_UPSTREAM_URL: url })).toMatchObject(fault('NODE_EXTRA_CA_CERTS'))
  })
})

test('ask names https:// on a port that speaks plain HTTP', async ({ expect, onTestFinished }) => {
  const plain = await serve((_, response) => response.end())
  onTestFinished(plain.close)
  const { stderr } = await run(['ask', '--url', plain.url.replace('http:', 'https:'), 'Hi'], { env: authEnv })
  expect(stderr).toContain('(that port does not speak TLS). Try http://')
})

test('check tells of a skipped document in words, after its findings', async ({ expect }) => {
  const { stdout, stderr, code } = await check({ MILLRACE_KNOWLEDGE_DIR: 'docs' })
  expect(stdout).toMatch(/^(ok .*\n)+note {2}document skipped: .*bad\.md.*\n$/)
  expect([stdout.match(/bad\.md/g), stderr, code]).toEqual([['bad.md'], '', 0])
})
