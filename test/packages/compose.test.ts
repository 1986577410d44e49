import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { root } from '../support/programs.ts'

const file = readFileSync(join(root, 'deploy/compose.yaml'), 'utf8')
const { PATH, HOME } = process.env

/** Compose as a program of its own, or as Docker's plug-in. Reading a file needs no engine. */
const compose = [['docker-compose'], ['docker', 'compose']].find(([program, ...args]) => {
  try {
    return execFileSync(program, [...args, 'version'], { stdio: 'pipe' })
  } catch {
    return false
  }
})

function servicesWith(settings) {
  const folder = makeFolder({ 'compose.yaml': file, '.env': `POSTGRES_PASSWORD=hush\n${settings.join('\n')}\n` })
  onTestFinished(folder.close)
  const [program, ...args] = [...compose, 'config', '--format', 'json']
  const { services } = JSON.parse(execFileSync(program, args, { cwd: folder.path, env: { PATH, HOME } }))
  return { ...services, folder: folder.path }
}

describe.skipIf(!compose)('deploy/compose.yaml', () => {
  test('passes on all of .env, and mounts the files that it names', () => {
    const passed = { MILLRACE_AUTH_REQUIRED_SCOPES: 'staff', MILLRACE_CORS_ORIGINS: 'app://.', SHOP_KEY: 'k' }
    const settings = { ...passed, MILLRACE_CONFIG: 'my.yaml', OPENAI_API_KEY: 'key', PORT: '9000' }
    const { folder, relay, ...others } = servicesWith(Object.entries(settings).map((pair) => pair.join('=')))
    for (const { environment, volumes } of [relay, others['api-1'], others['api-2']]) {
      expect(environment).toMatchObject(passed)
      const mount = { source: join(folder, 'my.yaml'), target: environment.MILLRACE_CONFIG, read_only: true }
      expect(volumes).toContainEqual(expect.objectContaining(mount))
    }
    expect(others['api-1'].environment).toMatchObject({ OPENAI_API_KEY: 'key', PORT: '8787' })
    expect(JSON.stringify(relay.environment)).not.toMatch(/hush|"key"/)
    expect(relay.ports).toMatchObject([{ host_ip: '127.0.0.1', published: '9000', target: 8788 }])
  })

  test('needs no file', () => {
    const { relay } = servicesWith(['MILLRACE_AUTH_ISSUER=https://issuer.test'])
    const expected = { MILLRACE_AUTH_AUDIENCE: 'millrace', MILLRACE_CONFIG: '', MILLRACE_TLS_CERT_FILE: '' }
    expect(relay.environment).toMatchObject(expected)
  })
})
