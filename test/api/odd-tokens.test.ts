import { randomBytes, randomInt } from 'node:crypto'
import { beforeAll, expect, test } from 'vitest'
import { describePostgres } from '../support/stores.ts'
import { signToken } from '../support/tokens.ts'

/** Three bytes a character, and too random to be compressed. */
const wideText = (length) => String.fromCharCode(...Array.from({ length }, () => randomInt(0x4e00, 0x9fff)))

describePostgres('odd tokens, on PostgreSQL', (start) => {
  let stack
  beforeAll(async () => {
    stack = await start()
  })
  const post = async (path, claims, body) => {
    const headers = { authorization: `Bearer ${await signToken(claims)}`, 'content-type': 'application/json' }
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
})
