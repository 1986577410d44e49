import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'

const root = makeFolder({
  'acme/pay.md': 'Salaries',
  'acme/board/plan.md': 'Merger',
  'public/hours.md': 'Opening',
  'public/legal/case.md': 'Lawsuit',
  'share/leave.md': 'Holidays',
})
const at = (path) => join(root.path, path)

let stack
beforeAll(async () => {
  for (const [link, target] of Object.entries({
    same: 'acme',
    variable: 'acme',
    inner: 'acme/board',
    legal: 'public/legal',
  })) {
    symlinkSync(at(target), at(link))
  }
  const documents = [
    at('same'),
    { path: at('acme'), tenants: ['acme'] },
    at('inner'),
    at('public'),
    { path: at('legal'), tenants: ['lawyers'] },
    { path: at('share'), tenants: ['staff'] },
  ]
  stack = await startStack({
    relay: false,
    env: { MILLRACE_KNOWLEDGE_DIR: at('variable') },
    config: { documents },
    script(reply, { messages }) {
      const { role, content: query } = messages.at(-1)
      if (role === 'tool') return reply.text('Done').finish()
      reply.calls(['search_documents', { query }]).finish('tool_calls')
    },
  })
})
afterAll(async () => {
  await stack.close()
  root.close()
})

async function search(tenant, query) {
  const reading = await (await stack.user({ tenant })).ask(query)
  return { ...reading.all('tool').at(-1), paths: reading.all('citation').map(({ path }) => path) }
}

test('a link to a restricted folder, or into one, opens it to nobody else', async () => {
  expect((await search('globex', 'salaries merger lawsuit opening')).paths).toEqual(['public/hours.md'])
  expect((await search('acme', 'salaries')).paths).toEqual(['acme/pay.md'])
  expect((await search('acme', 'merger')).paths).toEqual(['acme/board/plan.md'])
  expect(stack.api.lines).toContainEqual(expect.stringMatching(/inner.*follow the rule of that folder/))
})

test('a rule outlasts the link that named its folder', async () => {
  rmSync(at('legal'))
  writeFileSync(at('public/new.md'), 'Fresh')
  await expect.poll(async () => (await search('globex', 'fresh')).paths).toEqual(['public/new.md'])
  expect((await search('globex', 'lawsuit')).paths).toEqual([])
})

test('a folder that disappears is named by each search of it, until it is back', async () => {
  const warning = 'The documents in share/ cannot be searched at the moment: their folder is missing or unreadable.'
  renameSync(at('share'), at('away'))
  expect(await search('staff', 'holidays')).toMatchObject({ status: 'failed', result: warning })
  expect(JSON.parse((await search('staff', 'opening')).result)).toMatchObject({
    results: [{ text: 'Opening' }],
    warning,
  })
  expect(await search('globex', 'holidays')).toMatchObject({ status: 'succeeded', result: '{"results":[]}' })
  await expect.poll(() => stack.api.lines).toContainEqual(expect.stringMatching(/share.*ENOENT/))
  renameSync(at('away'), at('share'))
  await expect.poll(async () => (await search('staff', 'holidays')).status).toBe('succeeded')
  expect((await search('staff', 'holidays')).paths).toEqual(['share/leave.md'])
})
