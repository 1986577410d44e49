import { randomUUID } from 'node:crypto'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeJwt } from 'jose'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startProvider } from '../support/mock-provider.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { root, startApi } from '../support/programs.ts'
import { authEnv } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'
import { launch, run } from './command.ts'

const folder = makeFolder()
const cwd = folder.path
let provider
let mcp
let broken
beforeAll(async () => {
  provider = await startProvider()
  mcp = await startMcp({ ping: { run: () => 'pong' } })
  broken = await serve((_, response) => response.writeHead(404).end())
})
afterAll(() => Promise.all([folder, provider, mcp, broken].map((part) => part.close())))

function configOf(config) {
  const path = join(cwd, `${randomUUID()}.json`)
  writeFileSync(path, JSON.stringify(config))
  return { MILLRACE_CONFIG: path }
}

const verdicts = ({ stdout }) => stdout.match(/^\w+ +\w+/gm).map((line) => line.replace(/ +/, ' '))

describe.concurrent('the command', () => {
  test('gives its version, and refuses a mistyped command', async () => {
    expect((await run(['--version'])).stdout).toBe(`${manifest.version}\n`)
    expect(await run(['stat'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Did you mean start?') })
  })

  test.for(['cli/dist/main.js', 'chat-api/dist/main.js', 'site-relay/dist/main.js', 'site-relay/dist/bin.js'])(
    '%s says in one line that Node is too old, before it loads a library',
    async (program) => {
      const oldNode = `data:text/javascript,import { registerHooks } from "node:module";
        Object.defineProperty(process.versions, "node", { value: "22.18.0" });
        registerHooks({ load(url, _, next) { if (url.includes("node_modules")) throw url; return next(url) } })`
      const command = [process.execPath, '--import', oldNode, join(root, 'apps', program)]
      expect(await run([], { cwd, command })).toMatchObject({
        code: 1,
        stderr: `Millrace needs Node ${manifest.engines.node.slice(2)} or newer, and this is 22.18.0.\n`,
      })
    },
  )

  test('keygen, token, api and relay make a site that answers', async ({ expect, onTestFinished }) => {
    const publicKey = (await run(['keygen'], { cwd })).stdout.trim()
    const privateKey = readFileSync(join(cwd, 'site-key.pem'))
    expect(statSync(join(cwd, 'site-key.pem')).mode & 0o777).toBe(0o600)
    expect((await run(['keygen'], { cwd })).code).toBe(1)
    expect(readFileSync(join(cwd, 'site-key.pem'))).toEqual(privateKey)

    async function listen(name, env) {
      const running = launch([name], { cwd, env: { PORT: '0', ...env } })
      onTestFinished(async () => void (running.child.kill('SIGKILL') && (await running.exited)))
      await expect.poll(() => running.stdout + running.stderr).toContain('"listening"')
      return running.stdout.match(/http:[^"]+/)[0]
    }
    const api = await listen('api', {
      ...provider.env,
      ...configOf({ sites: { mill: { tenant: 'acme', publicKey } } }),
    })
    const site = { MILLRACE_SITE_NAME: 'mill', MILLRACE_SITE_KEY_FILE: 'site-key.pem', MILLRACE_UPSTREAM_URL: api }
    const relay = await listen('relay', { ...authEnv, ...site })
    const flags = [
      '--user',
      'u1',
      '--tenant',
      't1',
      '--scope',
      'a',
      'b,c',
      '--group',
      'Sales EU,staff',
      'CN=A,DC=b',
      '--hours',
      '2',
    ]
    const token = (await run(['token', ...flags], { cwd, env: authEnv })).stdout.trim()

    const { iat, exp, ...claims } = decodeJwt(token)
    expect(claims).toMatchObject({
      sub: 'u1',
      tenant: 't1',
      scope: 'a b c',
      groups: ['Sales EU', 'staff', 'CN=A,DC=b'],
    })
    expect((exp - iat) / 3600).toBeCloseTo(2)
    expect((await (await createUser(relay, {}, token)).ask('Hi')).text).toBe('Hello')
    const checked = await run(['check'], { cwd, env: { ...authEnv, ...site } })
    expect(verdicts(checked)).toEqual(['ok settings', 'ok upstream'])
  })
})

describe.concurrent('check', () => {
  test('names a bad setting', async () => {
    const result = await run(['check'], { cwd, env: { ...authEnv, PORT: 'eighty' } })
    expect(result).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAULT .* PORT: .*\n$/) })
  })

  test.skipIf(!inject('postgresUrl'))('passes what works, and leaves the database as it was', async () => {
    const DATABASE_URL = await createDatabase(inject('postgresUrl'))
    const env = { ...authEnv, ...provider.env, ...configOf({ mcpServers: { shop: { url: mcp.url } } }), DATABASE_URL }
    const result = await run(['check'], { cwd, env })
    expect(verdicts(result)).toEqual(['ok settings', 'ok database', 'ok model', expect.stringMatching(/^ok /)])
    expect(result.code).toBe(0)
    expect(await query(DATABASE_URL, "select * from pg_tables where schemaname = 'public'")).toEqual([])
  })

  test('fails, as the API warns, where one caller has more tools than the model takes', async ({
    expect,
    onTestFinished,
  }) => {
    const many = await startMcp(Object.fromEntries(Array.from({ length: 65 }, (_, n) => [`t${n}`, {}])))
    onTestFinished(many.close)
    const configFor = (tenant) => ({
      providers: { main: { url: provider.env.OPENAI_BASE_URL, dialect: 'openai', apiKey: 'key' } },
      models: { gpt: { provider: 'main' } },
      mcpServers: { a: { url: many.url, tenants: ['acme'] }, b: { url: many.url, tenants: [tenant], scopes: ['b'] } },
    })
    const check = (tenant) => run(['check'], { cwd, env: { ...authEnv, ...configOf(configFor(tenant)) } })
    expect(await check('other')).toMatchObject({ code: 0 })
    expect(await check('acme')).toMatchObject({ code: 1, stdout: expect.stringMatching(/130 tools.*128\n +Fix: /) })

    const api = await startApi({ config: configFor('acme') })
    onTestFinished(() => api.close())
    await expect.poll(() => api.lines.filter((line) => line.includes('too many tools'))).toHaveLength(1)
  })

  test('sends what a question sends, and names a model that takes no tools', async ({ expect, onTestFinished }) => {
    const refusal = { message: 'gemma3 does not support tools' }
    const picky = await startProvider((reply, { tools }) => (tools ? reply.refuse(400, refusal) : reply.text('OK')))
    onTestFinished(picky.close)
    const gemma3 = { maxOutputTokens: 900, temperature: 0.2, systemPrompt: 'Be brief.' }
    const check = (more) => {
      const config = { providers: { local: { url: picky.url } }, models: { gemma3: { ...gemma3, ...more } } }
      return run(['check'], {
        cwd,
        env: { ...authEnv, ...configOf(config), MILLRACE_KNOWLEDGE_DIR: join(root, 'docs') },
      })
    }

    expect(await check()).toMatchObject({ code: 1, stdout: expect.stringContaining('takes no tools') })
    expect(picky.requests[0].body).toMatchObject({
      messages: [{ content: 'Be brief.' }, { role: 'user' }],
      tools: [{ function: { name: 'search_documents' } }],
      max_tokens: 900,
      temperature: 0.2,
    })
    expect(await check({ tools: false })).toMatchObject({ code: 0 })
  })

  test('reports every part that fails, and prints no secret', async () => {
    const env = {
      MILLRACE_AUTH_ISSUER: broken.url,
      MILLRACE_AUTH_AUDIENCE: 'millrace',
      DATABASE_URL: `postgres://user:hush@127.0.0.1:${broken.port}/none`,
      ...provider.env,
      OPENAI_BASE_URL: broken.url,
      OPENAI_API_KEY: 'hush',
      ...configOf({ mcpServers: { shop: { url: broken.url } } }),
    }
    const result = await run(['check'], { cwd, env })
    expect(verdicts(result).slice(1)).toEqual(['issuer', 'database', 'model', ''].map(startsAsFault))
    expect(result.code).toBe(1)
    expect(result.stdout + result.stderr).not.toContain('hush')
  })
})

const startsAsFault = (name) => expect.stringContaining(`FAULT ${name}`)
