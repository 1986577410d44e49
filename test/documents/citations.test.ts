import { afterAll, beforeAll, expect, test } from 'vitest'
import { pdf } from '../reading/samples.ts'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { reader, searchOrEcho } from './support.ts'

const steps = Array.from({ length: 9 }, (_, step) => `## Step ${step}\n\nDo task${step}.`)
const ODD_NAMES = ['a\nb.md', 'a\r/b.md', 'a\u2028b.md', 'a\tb\x1b.md', 'a\\b %0A?#.md']
const folder = makeFolder({
  'handbook.md': '# Handbook\n\n## Birth\n\nLeave is 26 weeks.\n\n## Partners\n\nPartners get leave of 6 weeks.',
  'Cafe\u0301.md': 'Espresso is free.',
  ...Object.fromEntries(ODD_NAMES.map((name, at) => [name, `Odd${at} name.`])),
  'steps.md': steps.join('\n\n'),
  'Q1 report.pdf': pdf([[[72, 700, 'Welcome to the report.']], [[72, 700, 'Turnover doubled.']]]),
})

let stack, user
beforeAll(async () => {
  stack = await startStack({
    relay: false,
    script: searchOrEcho,
    config: (provider) => ({
      providers: { mock: { url: `${provider.url}/v1` } },
      models: { usual: {}, plain: { tools: false }, web: { model: 'perplexity/sonar', tools: false } },
      documents: [{ path: folder.path, name: 'hr', url: 'https://wiki.test/hr/{stem}#page={page}' }],
    }),
  })
  user = await reader(stack.url, await stack.user())
})
afterAll(async () => {
  await stack.close()
  folder.close()
})

test('each citation is the passage that the model was shown', async () => {
  const { results, citations } = await user.search('weeks of leave')
  expect(results).toHaveLength(2)
  expect(citations.map(({ index, section, snippet }) => [index, section, snippet])).toEqual(
    results.map(({ citation, section, text }) => [citation, section, text]),
  )
})

test('a path from macOS is found as a model writes it', async () => {
  expect((await user.search({ query: 'espresso', path: 'hr/Caf\u00e9.md' })).paths).toEqual(['hr/Cafe\u0301.md'])
})

test("a citation has its page and its collection's address, and leads to the passage and the file", async () => {
  const { results, citations } = await user.search('turnover')
  expect(results).toMatchObject([{ citation: 1, path: 'hr/Q1 report.pdf', page: 2, text: 'Turnover doubled.' }])
  expect(citations).toMatchObject([{ page: 2, url: 'https://wiki.test/hr/Q1%20report#page=2' }])
  const { collection, path, passage } = citations[0].document
  expect(await user.client.getPassages(collection, path, { from: passage })).toMatchObject({
    total: 2,
    passages: [{ passage: 1, page: 2, text: 'Turnover doubled.' }],
  })
  expect((await user.client.getDocument(collection, path)).type).toBe('application/pdf')
})

test.for([...ODD_NAMES.entries()])('a citation leads to its file, whatever the name holds (%i)', async ([at, name]) => {
  const { collection, path } = (await user.search(`odd${at}`)).citations[0].document
  expect(path).toBe(name)
  expect(await (await user.client.getDocument(collection, path)).text()).toBe(`Odd${at} name.`)
  expect((await user.client.getPassages(collection, path)).total).toBe(1)
})

test('a number means one thing throughout a session, on every branch', async () => {
  const first = await user.search('partners')
  const { sessionId } = first
  const second = await user.search('turnover', { sessionId })
  expect([first, second].map(({ citations }) => citations.map(({ index }) => index))).toEqual([[1], [2]])
  expect((await user.search('partners', { sessionId })).citations).toEqual(first.citations)

  const reused = await user.ask({ sessionId, message: 'As said [1], and not `list[2]` or [7].' })
  expect(reused.all('citation')).toEqual(first.citations)
  expect((await user.get(`/v1/answers/${reused.ids.answerId}`)).citations).toEqual(first.citations)
  expect((await user.ask({ sessionId, message: 'See [1-2].' })).all('citation')).toHaveLength(2)

  expect((await user.search('task3', { edit: first.questionId })).citations).toMatchObject([{ index: 3 }])
})

test("a provider's own marks keep their sources in a later turn", async () => {
  const { sessionId } = await user.search('partners')
  stack.provider.script = (reply) =>
    reply.frame({ citations: ['https://news.test/a'], choices: [{ delta: { content: 'News [1]' } }] }).finish()
  const reading = await user.ask({ sessionId, message: 'Any news?' })
  stack.provider.script = searchOrEcho
  expect(reading.all('citation')).toMatchObject([{ index: 1, url: 'https://news.test/a' }])
})

test("documents leave a provider's own numbers to its sources", async () => {
  const { sessionId } = await user.search('partners')
  const citations = ['https://news.test/a', 'https://news.test/b']
  stack.provider.script = (reply) => reply.frame({ citations, choices: [{ delta: { content: 'News [1]' } }] }).finish()
  const reading = await user.ask({ sessionId, model: 'web', message: 'What do partners get?' })
  stack.provider.script = searchOrEcho
  expect(reading.all('citation')).toMatchObject([
    { index: 201, section: 'Partners' },
    { index: 1, url: citations[0] },
    { index: 2, url: citations[1] },
  ])
})

test('the model reads on around a passage of an earlier turn', async () => {
  const { sessionId } = await user.search('task4')
  const { results } = await user.search({ query: '', path: '', around: 1 }, { sessionId })
  expect(results.map(({ citation, section }) => `${citation} ${section}`)).toEqual([
    '2 Step 2',
    '3 Step 3',
    '1 Step 4',
    '4 Step 5',
    '5 Step 6',
    '6 Step 7',
  ])
  expect(await user.search({ around: 9 }, { sessionId })).toMatchObject({ status: 'failed' })
})

test('for a model that takes no tools, the question is searched for first', async () => {
  const before = stack.provider.requests.length
  const reading = await user.ask({ model: 'plain', message: 'What do partners get?' })
  const [{ body }, ...others] = stack.provider.requests.slice(before)
  expect([body.tools, others]).toEqual([undefined, []])
  expect(body.messages.at(-1)).toMatchObject({ role: 'user', content: expect.stringContaining('leave of 6 weeks') })
  expect(reading.all('citation')).toMatchObject([{ index: 1, section: 'Partners' }])
})
