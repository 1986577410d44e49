import { Client } from '@millrace/protocol/client'
import { RESUME_HEADER } from '@millrace/service'
import { decodeJwt } from 'jose'
import OpenAI from 'openai'
import { beforeAll, expect, test, vi } from 'vitest'
import { ADMIN_SCOPE, adminConfig, newTenant } from '../admin/support.ts'
import { askAndHold } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'
import { createUser } from '../support/user.ts'

const DAY_MS = 24 * 60 * 60 * 1000

describeEachStore('personal keys', (start) => {
  let stack
  /** On PostgreSQL, an instance that the relay does not use. */
  let other
  beforeAll(async () => {
    stack = await start({
      relay: {},
      env: { MILLRACE_SECRET_KEY: 'a secret key for tests that is long enough' },
      config: { ...adminConfig, keys: { days: 90, perUser: 3 } },
    })
    other = stack.databaseUrl ? await stack.addApi() : stack.api
  })

  const keysOf = (user, url = stack.url) => new Client({ url, token: user.token }).keys
  async function makeKey(user, request = {}) {
    const made = await keysOf(user).create({ name: 'Editor', ...request })
    return { ...made, app: await createUser(stack.url, {}, made.key) }
  }
  const isRefused = async (app) => (await app.send('GET', '/v1/models')).status === 401

  test("the openai client asks through the relay as the key's maker, until the key is revoked", async () => {
    const tenant = await newTenant(stack)
    const ada = await tenant.user('ada', { groups: ['sales'] })
    const { id, key, createdAt, expiresAt, app } = await makeKey(ada, { name: ' Éditeur 📝 ' })
    expect((Date.parse(expiresAt) - Date.parse(createdAt)) / DAY_MS).toBeCloseTo(90)
    const listed = [{ id, name: 'Éditeur 📝', createdAt, expiresAt }]
    expect(await keysOf(ada).list()).toEqual({ keys: listed, limits: { days: 90, perUser: 3 } })
    expect((await ada.get('/v1/me/export')).keys).toEqual(listed)
    expect((await tenant.root.get('/v1/admin/users/ada/export')).keys).toEqual(listed)

    // As it is pasted, with the space that was selected along with it.
    const openai = new OpenAI({ baseURL: `${stack.url}/v1`, apiKey: ` ${key}`, maxRetries: 0 })
    const request = { model: 'mock', messages: [{ role: 'user', content: 'Hi' }] }
    expect(await openai.chat.completions.stream(request).finalContent()).toBe('Hello')
    expect((await openai.responses.create({ model: 'mock', input: 'Hi' })).output_text).toBe('Hello')
    const { sessionId } = (await ada.ask('Mine')).ids
    expect((await app.send('GET', `/v1/sessions/${sessionId}`)).status).toBe(200)
    const { rows } = await tenant.admin.usage({ by: ['user', 'group'] })
    expect(rows).toMatchObject([{ user: 'ada', group: 'sales' }])

    await keysOf(ada).revoke(id)
    await expect(openai.models.list()).rejects.toThrow('401 The key has been revoked.')
    const mistyped = openai.withOptions({ apiKey: 'sk-other' })
    await expect(mistyped.chat.completions.create(request)).rejects.toThrow('401 The token is not a signed JWT.')
    await expect(keysOf(ada).revoke(id)).rejects.toMatchObject({ status: 404 })
    expect((await keysOf(ada).list()).keys).toEqual([])
    expect((await tenant.admin.audit({ user: 'ada', action: 'key.created' })).items).toMatchObject([
      { actor: 'ada', details: { id, name: 'Éditeur 📝', expiresAt } },
    ])
    expect((await tenant.admin.audit({ action: 'key.revoked' })).items).toMatchObject([
      { actor: 'ada', user: 'ada', details: { id } },
    ])
  })

  test('a key cannot make keys or administer, and neither the store nor a log has it', async () => {
    const { key, app } = await makeKey(await stack.user({ scope: ADMIN_SCOPE }))
    await expect(keysOf(app).create({ name: 'More' })).rejects.toMatchObject({ status: 403, code: 'sign_in_required' })
    expect((await keysOf(app).list()).limits).toBeUndefined()
    expect((await app.send('GET', '/v1/admin/usage')).body.code).toBe('not_administrator')

    await app.ask('Hi')
    const rows = await Promise.all(
      ['personal_keys', 'audit', 'resumable_replies'].map((table) => stack.query(`select * from ${table}`)),
    )
    const kept = JSON.stringify([rows, stack.api.lines, stack.relay.lines])
    for (const secret of [key.split('.')[2], decodeJwt(key).jti]) expect(kept).not.toContain(secret)
  })

  test('a key that was cut short or changed is refused, by the relay and by the API', async () => {
    const { key } = await makeKey(await stack.user())
    const [header, , signature] = key.split('.')
    const claims = Buffer.from(JSON.stringify({ ...decodeJwt(key), sub: 'ada' })).toString('base64url')
    for (const url of [stack.url, stack.api.url])
      for (const wrong of [key.slice(0, -4), `${header}.${claims}.${signature}`, `${header}.${claims}.`])
        expect(await isRefused(await createUser(url, {}, wrong))).toBe(true)
  })

  test('revoking at any instance cuts the streams of that key alone, and ends its tickets and resumed replies', async () => {
    const { script } = stack.provider
    const ada = await stack.user()
    const [{ id, app }, kept] = [await makeKey(ada), await makeKey(ada)]
    const headers = { [RESUME_HEADER]: 's'.repeat(43) }
    const relayed = await askAndHold(stack, app)
    const direct = await askAndHold(stack, await app.at(stack.api.url), 'Hi', headers)
    stack.provider.script = script
    const { answerId } = relayed.answer.ids
    const bystander = await kept.app.follow(answerId)
    const { ticket } = (await app.send('POST', `/v1/answers/${answerId}/tickets`)).body

    await keysOf(ada, other.url).revoke(id)
    for (const { answer } of [relayed, direct])
      expect(await answer.closed).toMatchObject({ aborted: true, ending: undefined })
    expect(await isRefused(app)).toBe(true)
    const body = JSON.stringify({ attempt: 1, hasHeaders: false, bytes: 0, tail: '' })
    expect((await fetch(`${other.url}/v1/replies/resume`, { method: 'POST', headers, body })).status).toBe(401)
    expect((await fetch(`${other.url}/v1/answers/${answerId}/events?ticket=${ticket}`)).status).toBe(401)

    for (const { reply } of [relayed, direct]) reply.text('Still here').finish()
    expect(await bystander.closed).toMatchObject({ aborted: false, text: 'Still here' })
  })

  test('a key expires', async () => {
    const ada = await stack.user()
    const { app } = await makeKey(ada, { days: 1 / 86_400 })
    const direct = await app.at(stack.api.url)
    await vi.waitUntil(() => isRefused(direct), 30_000)
    expect((await app.send('GET', '/v1/models')).body.detail).toMatch(/expired/)
    expect((await keysOf(ada).list()).keys).toEqual([])
    expect(await isRefused((await makeKey(ada)).app)).toBe(false)
  })

  test('keys that are made together stay within the limit, and a bad request names its fault', async () => {
    const ada = await stack.user()
    const urls = [stack.url, other.url].flatMap((url) => [url, url, url])
    const results = await Promise.allSettled(urls.map((url) => keysOf(ada, url).create({ name: 'App' })))
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(3).fill('too_many_keys'))
    await keysOf(ada).revoke((await keysOf(ada).list()).keys[1].id)

    for (const request of [
      { days: 91 },
      { days: 0 },
      { name: ' ' },
      { name: 'a\0b' },
      { name: '\ud800' },
      { name: 'x'.repeat(101) },
    ]) {
      const { status, body } = await ada.send('POST', '/v1/keys', { name: 'App', ...request })
      expect([status, body.detail]).toEqual([400, expect.stringContaining(Object.keys(request)[0])])
    }
    await makeKey(ada, { days: 90 })
  })

  test("erasure revokes the user's keys, whoever erases", async () => {
    const tenant = await newTenant(stack)
    const [ada, bob] = [await tenant.user('ada'), await tenant.user('bob')]
    const [adas, bobs] = [await makeKey(ada), await makeKey(bob)]
    expect([await isRefused(adas.app), await isRefused(bobs.app)]).toEqual([false, false])
    await tenant.admin.erase('ada')
    expect([await isRefused(adas.app), await isRefused(bobs.app)]).toEqual([true, false])
    await bob.send('DELETE', '/v1/me')
    expect(await isRefused(bobs.app)).toBe(true)
    expect((await tenant.admin.audit({ action: 'key.revoked' })).items).toMatchObject([
      { actor: 'bob', user: 'bob', details: { id: bobs.id } },
      { actor: 'root', user: 'ada', details: { id: adas.id } },
    ])
  })
})
