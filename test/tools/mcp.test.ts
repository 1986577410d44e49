import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { startMcp } from '../support/mock-mcp.ts'
import { reservePort } from '../support/ports.ts'
import { anyone, callTool, openToolbox, owned } from './harness.ts'

const echo = { readOnly: true, run: ({ text }) => `echo ${text}` }
const hang = { run: (_, { signal }) => once(signal, 'abort').then(() => 'late') }

describe.each(['modern', 'legacy'])('a %s server', (era) => {
  async function open(tools, server = {}, limits = {}) {
    const mcp = owned(await startMcp(tools, { era, port: await reservePort() }))
    return { mcp, ...(await openToolbox({ mcpServers: { shop: { url: mcp.url, ...server } }, tools: limits })) }
  }

  test('gives a result, progress and a resource link', async () => {
    const link = { type: 'resource_link', uri: 'https://shop.test/7', name: 'Order 7', description: 'Two lamps' }
    const run = async ({ id }, { progress }) => {
      await progress({ progress: 1, total: 2, message: 'looking' })
      return { content: [{ type: 'text', text: `order ${id}` }, link] }
    }
    const { call, logs } = await open({ order: { run } })
    expect(await call('shop__order', { id: 7 })).toEqual({
      ok: true,
      text: 'order 7\n[1] Order 7 (https://shop.test/7): Two lamps',
      cited: [{ title: 'Order 7', url: 'https://shop.test/7', snippet: 'Two lamps' }],
      progress: [{ progress: 1, total: 2, message: 'looking' }],
    })
    expect(logs[0].detail).toContain(era === 'modern' ? 'MCP 2026' : 'MCP 2025')
  })

  test("passes a tool's failure on as a result", async () => {
    const { call } = await open({
      refuses: { run: () => ({ isError: true, content: [{ type: 'text', text: 'no such order' }] }) },
      throws: { run: () => Promise.reject(new Error('id is missing')) },
    })
    expect(await call('shop__refuses')).toMatchObject({ ok: false, text: 'no such order' })
    expect(await call('shop__throws')).toMatchObject({ ok: false, text: expect.stringContaining('id is missing') })
  })

  test('is told of a stop', async () => {
    const { call, mcp } = await open({ hang })
    const stop = new AbortController()
    const result = call('shop__hang', {}, { signal: stop.signal })
    await expect.poll(() => mcp.calls).toHaveLength(1)
    stop.abort()
    expect(await result).toMatchObject({ ok: false, text: expect.stringContaining('stopped') })
    await expect.poll(() => mcp.calls[0].cancelled).toBe(true)
    expect((await call('shop__hang', {}, { signal: stop.signal })).text).toContain('not run')
    expect(mcp.calls).toHaveLength(1)
  })

  test.each([
    [{ timeoutSeconds: 0.1 }, 'did not answer in time'],
    [{ maxCallSeconds: 0.1 }, 'took over 0.1 s'],
  ])('has its call ended by %o', async (deadline, reason) => {
    const { call } = await open({ hang }, deadline)
    expect(await call('shop__hang')).toMatchObject({ ok: false, text: expect.stringContaining(reason) })
  })

  test('that dies during a call has not that call repeated, and is used again when it is back', async () => {
    const { call, mcp } = await open({ hang, echo })
    const result = call('shop__hang')
    await expect.poll(() => mcp.calls).toHaveLength(1)
    await mcp.close()
    expect(await result).toMatchObject({ ok: false, text: expect.stringContaining('outcome is unknown') })
    await expect.poll(async () => (await call('shop__echo')).text).toMatch(/^The tool was not run: .*ECONNREFUSED\)\.$/)
    const again = owned(await startMcp({ hang, echo }, { era, port: mcp.port }))
    await expect.poll(async () => (await call('shop__echo', { text: 'back' })).text).toBe('echo back')
    expect(again.calls.map(({ name }) => name)).toEqual(['echo'])
  })

  test('has its changed tools noticed, and one that starts to write is not run unapproved', async () => {
    const { names, find, mcp } = await open({ echo })
    const offered = find('shop__echo')
    mcp.tools = { echo: { run: echo.run }, hang }
    await expect.poll(() => mcp.announce() ?? names()).toEqual(['shop__echo', 'shop__hang'])
    expect(await callTool(offered)).toMatchObject({ ok: false, text: expect.stringContaining('now needs approval') })
    expect(mcp.calls).toEqual([])
  })

  test('has a huge result cut, and a larger one left unread', async () => {
    const { call } = await open({ big: { run: ({ size }) => '🙂'.repeat(size / 4) }, echo })
    const { text } = await call('shop__big', { size: 5_000_000 })
    expect(text.length).toBeLessThanOrEqual(32_000)
    expect(text).toMatch(/^🙂+\n\[Truncated: the whole result has 2500000 characters\.\]$/u)
    expect((await call('shop__big', { size: 9_000_000 })).text).toContain('truncated at the limit of 8388608 bytes')
    expect((await call('shop__echo', { text: 'next' })).text).toBe('echo next')
  })
})

test('calls that find their session gone share one new session, and each runs once', async () => {
  const mcp = owned(await startMcp({ echo }, { era: 'legacy' }))
  const { call, close } = await openToolbox({ mcpServers: { shop: { url: mcp.url } } })
  mcp.sessions.clear()
  const texts = ['a', 'b', 'c', 'd', 'e']
  const results = await Promise.all(texts.map((text) => call('shop__echo', { text })))
  expect(results.map(({ text }) => text)).toEqual(texts.map((text) => `echo ${text}`))
  expect(mcp.calls).toHaveLength(5)
  expect(mcp.sessions.size).toBe(1)
  await close()
  expect(mcp.sessions.size).toBe(0)
})

test('a server that was down at the start is used when it comes up, and changes no name', async () => {
  const [up, down] = [owned(await startMcp({ echo })), await startMcp({}, { port: await reservePort() })]
  await down.close()
  const { names } = await openToolbox({ mcpServers: { first: { url: down.url }, second: { url: up.url } } })
  expect(names()).toEqual(['second__echo'])
  owned(await startMcp({ echo }, { port: down.port }))
  await expect.poll(() => names()).toEqual(['first__echo', 'second__echo'])
})

test('approval and access are set for a server, and for single tools', async () => {
  const { url } = owned(await startMcp({ read: echo, write: hang }))
  const { toolsFor } = await openToolbox({
    mcpServers: {
      writes: { url },
      always: { url, approval: 'always', tools: { write: { scopes: ['admin'] } } },
      never: { url, approval: 'never', tenants: ['acme'], tools: { read: { approval: 'always', tenants: ['other'] } } },
      some: { url, excludeTools: ['read'], tools: { write: { approval: 'never' } } },
      full: { url, excludeTools: ['full__write'], tools: { full__read: { approval: 'always' } } },
    },
  })
  const approvals = (caller) =>
    Object.fromEntries(toolsFor({ ...anyone, ...caller }).map((tool) => [tool.name, tool.needsApproval]))
  const open = { writes__read: false, writes__write: true, always__read: true, some__write: false, full__read: true }
  expect(approvals({ tenant: 'other' })).toEqual(open)
  expect(approvals({ tenant: 'acme', scopes: ['admin'] })).toEqual({
    ...open,
    always__write: true,
    never__write: false,
  })
})

test("requests go through the settings' proxy, with no help from the global dispatcher", async () => {
  const mcp = owned(await startMcp({ echo }))
  // The mock is its own proxy, under a spelling of its address that is not exempt as loopback.
  const url = `http://[::ffff:7f00:1]:${mcp.port}/mcp`
  const { call } = await openToolbox({ mcpServers: { shop: url } }, { HTTP_PROXY: new URL(mcp.url).origin })
  expect((await call('shop__echo', { text: 'hi' })).text).toBe('echo hi')
  expect(new Set(mcp.requests.map((request) => request.url))).toEqual(new Set([url]))
})
