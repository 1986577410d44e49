import { once } from 'node:events'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { reservePort } from '../support/ports.ts'
import { startStack } from '../support/stack.ts'

const ERAS = ['modern', 'legacy']
const ODD_NAMES = ['a.b', 'a_b', 'x'.repeat(200)]
const LINK = { type: 'resource_link', uri: 'https://shop.test/7', name: 'Order 7' }

const meeting = []
const tools = {
  echo: { run: ({ text }) => `echo ${text}` },
  hang: { run: (_, { signal }) => once(signal, 'abort').then(() => 'late') },
  big: { run: () => `\0${'🙂'.repeat(1_250_000)}` },
  order: {
    run: async (_, { progress }) => {
      await progress({ progress: 1, total: 2, message: 'looking' })
      return { content: [{ type: 'text', text: 'shipped' }, LINK] }
    },
  },
  /** Finishes only once a second call is running too. */
  meet: {
    run: () => new Promise((resolve) => meeting.push(resolve) === 2 && meeting.splice(0).map((go) => go('met'))),
  },
}
const oddTools = (server) =>
  Object.fromEntries(
    ODD_NAMES.map((name) => [name, { description: `${server} ${name}`, run: () => `${server} ${name}` }]),
  )

const parts = {}
beforeAll(async () => {
  for (const era of ERAS) parts[era] = await startMcp(tools, { era, port: await reservePort() })
  for (const name of ['eu', 'us']) parts[name] = await startMcp(oddTools(name))
  parts.hung = await serve(() => {})
  parts.folder = makeFolder({
    'apples.md': '# Apples\n\nApples keep for ten weeks.',
    'pears.html': '<title>Pears</title><p>Pears ripen indoors.',
    'plums.txt': Buffer.from('\ufeffPlums are picked in August.', 'utf16le'),
    'returns.md': '返品は三十日以内です',
  })
  const server = (name, more) => ({ url: parts[name].url, approval: 'never', ...more })
  const headers = { Authorization: ['Bearer $', '{SHOP_KEY}'].join('') }
  const config = {
    documents: [{ path: parts.folder.path, tenants: ['acme'] }],
    mcpServers: {
      modern: server('modern', { headers, tools: { order: { scopes: ['orders'] } } }),
      legacy: server('legacy', { headers }),
      hung: server('hung', { connectTimeoutSeconds: 0.2 }),
      'My Docs (EU)': server('eu', { tenants: ['odd'] }),
      'My Docs [EU]': server('us', { tenants: ['odd'] }),
    },
  }
  parts.stack = await startStack({ config, env: { SHOP_KEY: 'key-of-the-shop' } })
})
afterAll(() => Promise.all(Object.values(parts).map((part) => part.close())))

/** Asks a model that makes each round's calls in turn, and then says `text`. */
async function ask(rounds, { claims = { tenant: 'acme', scope: 'orders' }, text = 'Done.' } = {}) {
  const waiting = [...rounds]
  parts.stack.provider.script = (reply, body) => {
    const round = waiting.shift()
    if (round) reply.calls(...(typeof round === 'function' ? round(body) : round)).finish('tool_calls')
    else reply.text(text).finish()
  }
  const user = await parts.stack.user(claims)
  return Object.assign(await user.open('Please help'), { user })
}

const answer = async (...question) => (await ask(...question)).closed
const lastRequest = () => parts.stack.provider.requests.at(-1).body
const toolResults = () => lastRequest().messages.flatMap(({ role, content }) => (role === 'tool' ? content : []))
const offered = () => lastRequest().tools.map((tool) => tool.function.name)

describe.each(ERAS)('with a %s server', (era) => {
  test('a tool round streams its progress, result and link', async () => {
    const reading = await answer([[[`${era}__order`, { id: 7 }]]])
    expect(reading.all('tool')).toMatchObject([
      { status: 'running', arguments: { id: 7 } },
      { status: 'running', progress: { progress: 1, total: 2, message: 'looking' } },
      { status: 'succeeded' },
    ])
    expect(reading.all('citation')).toEqual([{ index: 1, title: 'Order 7', url: LINK.uri }])
    expect(toolResults()).toEqual(['shipped\n[1] Order 7 (https://shop.test/7)'])
    expect([reading.text, reading.ending]).toEqual(['Done.', { reason: 'stop' }])
  })

  test("the server gets its own key, and never the caller's token", async () => {
    const { user } = await answer([[[`${era}__echo`, { text: 'hi' }]]])
    const { requests } = parts[era]
    expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer key-of-the-shop']))
    expect(JSON.stringify(requests)).not.toContain(user.token)
    expect(parts.stack.api.lines.join('\n')).not.toContain('key-of-the-shop')
  })

  test('calls run in parallel', async () => {
    await answer([Array(2).fill([`${era}__meet`, {}])])
    expect(toolResults()).toEqual(['met', 'met'])
  })

  test('a stop cancels the call', async () => {
    const reading = await ask([[[`${era}__hang`, {}]]])
    await expect.poll(() => parts[era].calls.at(-1)?.name).toBe('hang')
    await reading.user.send('POST', `/v1/answers/${reading.ids.answerId}/stop`)
    expect((await reading.closed).ending).toEqual({ reason: 'cancelled' })
    expect(reading.all('tool').at(-1).status).toBe('failed')
    await expect.poll(() => parts[era].calls.at(-1).cancelled).toBe(true)
  })

  test('a huge result is cut with a note, and the next turn works', async () => {
    const { user, ids } = await answer([[[`${era}__big`, {}]]])
    expect(toolResults()[0]).toMatch(/^\ufffd🙂{15000,16000}\n\[Truncated: .*\]$/u)
    expect((await user.ask({ message: 'And then?', sessionId: ids.sessionId })).ending).toEqual({ reason: 'stop' })
  })

  test('a death during a call costs that call alone, which is not repeated after the restart', async () => {
    const other = ERAS.find((name) => name !== era)
    const before = parts[era].calls.length
    const reading = await ask([[[`${era}__hang`, {}]], [[`${other}__echo`, { text: 'still here' }]]])
    await expect.poll(() => parts[era].calls.length).toBe(before + 1)
    await parts[era].close()
    expect((await reading.closed).ending).toEqual({ reason: 'stop' })
    expect(toolResults()).toEqual([expect.stringContaining('outcome is unknown'), 'echo still here'])
    parts[era] = await startMcp(tools, { era, port: parts[era].port })
    await answer([[[`${era}__echo`, { text: 'back' }]]])
    expect(toolResults()).toEqual(['echo back'])
    expect(parts[era].calls.map(({ name }) => name)).toEqual(['echo'])
  })
})

test('a session that expires between two calls is renewed', async () => {
  const expire = () => parts.legacy.sessions.clear() ?? [['legacy__echo', { text: 'two' }]]
  await answer([[['legacy__echo', { text: 'one' }]], expire])
  expect(toolResults()).toEqual(['echo one', 'echo two'])
})

test('names that a provider would refuse are mapped there and back', async () => {
  const odd = (body) => body.tools.map((tool) => tool.function).filter(({ name }) => name.startsWith('My_Docs'))
  await answer([(body) => odd(body).map(({ name }) => [name, {}])], { claims: { tenant: 'odd' } })
  expect(offered().filter((name) => !/^[a-z][\w-]{0,63}$/i.test(name))).toEqual([])
  expect(new Set(toolResults()).size).toBe(6)
  expect(toolResults()).toEqual(odd(lastRequest()).map(({ description }) => description))
})

test('what a tenant or scope does not allow is neither offered nor run', async () => {
  const before = parts.modern.calls.length
  const forbidden = [
    ['modern__order', {}],
    ['search_documents', { query: 'apples' }],
  ]
  const reading = await answer([forbidden], { claims: { tenant: 'globex' } })
  expect(offered().filter((name) => /^(modern__order|search_documents|My_Docs)/.test(name))).toEqual([])
  expect(offered()).toContain('modern__echo')
  expect(reading.all('tool').map(({ status }) => status)).toEqual(['failed', 'failed'])
  expect(parts.modern.calls).toHaveLength(before)
})

test('prompt, events and the stored answer share one numbering of citations', async () => {
  const searches = ['apples', 'pears', 'plums', 'apples', '返品', 'zebras'].map((query) => [
    ['search_documents', { query }],
  ])
  const reading = await answer(searches, { text: 'See [2] and [9].' })
  const citations = [
    { index: 1, title: 'Apples', path: 'apples.md', snippet: 'Apples keep for ten weeks.' },
    { index: 2, title: 'Pears', path: 'pears.html', snippet: 'Pears ripen indoors.' },
    { index: 3, title: 'plums', path: 'plums.txt', snippet: 'Plums are picked in August.' },
    { index: 4, title: 'returns', path: 'returns.md', snippet: '返品は三十日以内です' },
  ]
  expect(reading.all('citation')).toMatchObject(citations)
  expect((await reading.user.get(`/v1/answers/${reading.ids.answerId}`)).citations).toEqual(reading.all('citation'))
  const shown = toolResults().flatMap((text) =>
    JSON.parse(text).results.map(({ citation, path }) => `${citation} ${path}`),
  )
  expect(shown).toEqual(['1 apples.md', '2 pears.html', '3 plums.txt', '1 apples.md', '4 returns.md'])
})
