import { createPrivateKey } from 'node:crypto'
import { generateSiteKey, signSiteToken } from '@millrace/service'
import { beforeAll, expect, test } from 'vitest'
import { createDice } from '../chaos/dice.ts'
import { describePostgres } from '../support/stores.ts'
import { signToken } from '../support/tokens.ts'

const dice = createDice('odd tokens')
/** Too random to be compressed. */
const noise = (length, least, most) => Array.from({ length }, () => dice.between(least, most))
const randomBytes = (length) => Buffer.from(noise(length, 0, 255))
const twoByteText = (length) => String.fromCharCode(...noise(length, 0xa0, 0x7ff))
/** Three bytes a character. */
const wideText = (length) => String.fromCharCode(...noise(length, 0x4e00, 0x9fff))

describePostgres('odd tokens, on PostgreSQL', (start) => {
  const siteKey = generateSiteKey()
  const site = randomBytes(32).toString('hex')
  let stack
  beforeAll(async () => {
    stack = await start({ config: { sites: { [site]: { tenant: 'north-ltd', publicKey: siteKey.publicKey } } } })
  })
  const post = async (path, claims, body, token) => {
    const headers = {
      authorization: `Bearer ${token ?? (await signToken(claims))}`,
      'content-type': 'application/json',
    }
    const response = await fetch(stack.url + path, { method: 'POST', headers, body: JSON.stringify(body) })
    return { status: response.status, text: await response.text() }
  }

  test('one that expires at a fraction of a millisecond gets a ticket', async () => {
    const { answerId } = (await (await stack.user({ sub: 'fraction' })).ask('Hi')).ids
    const claims = { sub: 'fraction', exp: Math.floor(Date.now() / 1000) + 29.0005 }
    expect((await post(`/v1/answers/${answerId}/tickets`, claims, {})).text).toContain('"ticket"')
  })

  test("the longest ids fit an index beside the longest chat's id, and longer ones are refused", async () => {
    const chat = { id: wideText(255), messages: [{ id: 'a', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }] }
    const longest = { sub: randomBytes(384).toString('base64'), tenant: randomBytes(384).toString('base64') }
    expect((await post('/v1/ai-sdk/chat', longest, chat)).text).toContain('Hello')

    const refused = await post('/v1/ai-sdk/chat', { sub: wideText(512), tenant: wideText(512) }, chat)
    expect(refused).toEqual({ status: 401, text: expect.stringContaining('at most 512 bytes') })
  })

  test("a site's tenant is measured percent-encoded, as it is stored", async () => {
    const chat = { id: wideText(255), messages: [{ id: 'a', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }] }
    const askIn = async (tenant) => {
      const caller = { tenant, user: randomBytes(384).toString('base64'), scopes: [], expiresAt: Date.now() + 600_000 }
      return post('/v1/ai-sdk/chat', {}, chat, await signSiteToken(site, createPrivateKey(siteKey.privateKey), caller))
    }
    expect((await askIn(`${twoByteText(170)}abcd`)).text).toContain('Hello')
    expect(await askIn(twoByteText(256))).toEqual({ status: 401, text: expect.stringContaining('at most 1024 bytes') })
  })
})
