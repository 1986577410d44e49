import OpenAI from 'openai'
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { FileCaches } from '../../packages/engine/src/sessions/file-caches.ts'
import { openBesideApi } from '../../packages/engine/src/store/open.ts'
import { inTurn } from '../support/held-reply.ts'
import { startStack } from '../support/stack.ts'
import { compoundFile, docx, para, pdf, picture } from './samples.ts'

const hello = (reply) => reply.text('Hello').finish()
const look = (input) => (reply) => reply.calls(['search_attachments', input]).finish('tool_calls')
const file = (name, content, mediaType = 'application/octet-stream') => ({
  name,
  mediaType,
  data: Buffer.from(content).toString('base64'),
})
const FACTS = { 40: 'Parental leave lasts 26 weeks.', 70: 'The canteen closes at three.' }
const filler = (line) => [
  60,
  680 - 12 * line,
  'General provisions apply to all offices of the company as set out in the schedule below.',
]
const handbook = pdf(
  Array.from({ length: 80 }, (_, at) => [
    [60, 700, FACTS[at + 1] ?? 'Provisions.'],
    ...Array.from({ length: 10 }, (_, line) => filler(line)),
  ]),
)
const SEARCHED = [{ kind: 'attachments', reason: 'searched', count: 1, names: ['handbook.pdf'] }]

let stack
let user
const sent = (at = -1) => stack.provider.requests.at(at).body
const promptOf = ({ messages }) => messages.map(({ content }) => content).join('\n')
const omittedIn = (answer) => answer.all('metadata').findLast(({ omitted }) => omitted)?.omitted

beforeAll(async () => {
  stack = await startStack({
    relay: false,
    config: (provider) => ({
      providers: { mock: { url: `${provider.url}/v1` } },
      models: {
        small: { provider: 'mock', contextTokens: 8192 },
        plain: { provider: 'mock', contextTokens: 8192, tools: false },
      },
    }),
  })
  return () => stack.close()
})

beforeEach(async () => {
  stack.provider.script = hello
  stack.provider.requests.length = 0
  user = await stack.user()
})

test('documents reach the model as text, in later turns too, and are kept as they came', async () => {
  const attachments = [
    file('policy.docx', docx(para('Partners get 6 weeks'))),
    file('memo.pdf', pdf([[[60, 700, 'Desks move in May']]])),
    file('old.csv', Buffer.from('name;city\r\nJosé;Málaga\r\n', 'latin1')),
    file('page.html', '<script>track()</script><p>Open <b>daily</b></p>', 'text/html'),
    file('source.html', '<b>bold</b>', 'text/plain'),
  ]
  const first = await user.ask({ message: 'Read these', attachments })
  await user.ask({ message: 'And now?', sessionId: first.ids.sessionId })
  for (const prompt of [sent(0), sent(1)].map(promptOf)) {
    expect(prompt).toContain('<file name="policy.docx">\nPartners get 6 weeks\n</file>')
    for (const text of ['[Page 1]\nDesks move in May', '| José | Málaga |', '>\nOpen daily\n<', '<b>bold</b>'])
      expect(prompt).toContain(text)
  }
  expect(sent().tools).toBeUndefined()
  const { sessions } = await user.get('/v1/me/export')
  expect(sessions[0].questions[0].attachments).toEqual(
    attachments.map((one) => ({ ...one, size: Buffer.byteLength(one.data, 'base64') })),
  )
})

const memo = docx(para('Desks move in May')).toString('base64')
const url = `data:application/octet-stream;base64,${memo}`
test.for([
  [
    '/v1/responses',
    { input: [{ role: 'user', content: [{ type: 'input_file', filename: 'memo.docx', file_data: url }] }] },
  ],
  [
    '/v1/ai-sdk/chat',
    {
      id: 'chat',
      messages: [{ id: 'one', role: 'user', parts: [{ type: 'file', mediaType: 'application/octet-stream', url }] }],
    },
  ],
  [
    '/v1/ag-ui',
    {
      threadId: 'thread',
      runId: 'run',
      messages: [
        {
          id: 'one',
          role: 'user',
          content: [{ type: 'document', source: { type: 'data', mimeType: 'application/octet-stream', value: memo } }],
        },
      ],
    },
  ],
])('%s takes a document', async ([path, body]) => {
  const response = await user.fetch('POST', path, body)
  expect(await response.text()).toContain('Hello')
  expect(promptOf(sent())).toContain('Desks move in May')
})

test('a file that cannot be read is refused by name, with the cause', async () => {
  const attachments = [file('fine.txt', 'Fine'), file('pay.xlsx', compoundFile('EncryptedPackage'))]
  const response = await user.send('POST', '/v1/chat', { message: 'Read these', attachments })
  expect(response.body).toMatchObject({
    code: 'invalid_attachment',
    detail: expect.stringContaining('"pay.xlsx" is protected by a password'),
  })
  expect(stack.provider.requests).toEqual([])
})

test('the user and the model are told of a scanned page', async () => {
  const attachments = [file('deal.pdf', pdf([[[60, 700, 'Terms']], picture()]))]
  const answer = await user.ask({ message: 'Who signed?', attachments })
  expect(omittedIn(answer)).toMatchObject([
    { reason: 'unreadable', names: ['deal.pdf'], warnings: [expect.stringMatching(/^deal.pdf .* not read on page 2/)] },
  ])
  expect(promptOf(sent())).toMatch(/not read on page 2.*Terms/s)
  expect(sent().tools).toBeUndefined()
})

test('a file whose turn has left the prompt can still be searched', async () => {
  const { ids } = await user.ask({ message: 'Keep this', attachments: [file('memo.txt', 'Desks move in May')] })
  const { sessionId } = ids
  for (let turn = 0; turn < 4; turn++) await user.ask({ sessionId, message: 'Other matters. '.repeat(1400) })
  stack.provider.script = inTurn(look({ query: 'desks' }), hello)
  await user.ask({ sessionId, message: 'When do they move?' })
  expect(promptOf(sent(-2))).not.toContain('Desks move')
  expect(sent(-2).tools).toHaveLength(1)
  expect(sent().messages.at(-1).content).toContain('Desks move in May')
})

test('a file too long for the context is searched, and the model can look up and read the rest', async () => {
  stack.provider.script = inTurn(look({ query: 'canteen' }), look({ file: 'handbook.pdf', page: 79 }), hello)
  const answer = await user.ask({
    message: 'How long is parental leave?',
    attachments: [file('handbook.pdf', handbook)],
  })
  expect(omittedIn(answer)).toEqual(SEARCHED)
  expect(promptOf(sent(0))).toContain(`page 40]\n${FACTS[40]}`)
  expect(promptOf(sent(0))).not.toContain(FACTS[70])
  expect(sent(0).tools.map((tool) => tool.function.name)).toEqual(['search_attachments'])
  expect(sent(1).messages.at(-1).content).toContain(`page 70]\n${FACTS[70]}`)
  expect(
    sent(2)
      .messages.at(-1)
      .content.match(/page \d+/g),
  ).toEqual(['page 79', 'page 80'])
})

test('a model without tools gets the passages for each new question, and table rows with their header', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => `Part${at},${at * 3}`)
  const attachments = [file('handbook.pdf', handbook), file('stock.csv', ['Article,Stock', ...rows].join('\n'))]
  const first = await user.ask({ model: 'plain', message: 'How long is parental leave?', attachments })
  await user.ask({
    model: 'plain',
    message: 'When does the canteen close? Any Part2761 left?',
    sessionId: first.ids.sessionId,
  })
  expect(promptOf(sent())).toContain(FACTS[70])
  expect(promptOf(sent())).toMatch(/\| Article \| Stock \|\n(\| Part.*\n)*\| Part2761 \| 8283 \|/)
  expect(promptOf(sent())).not.toContain('search_attachments')
})

test('a file in the history that a client brings is read and searched too', async () => {
  const client = new OpenAI({ baseURL: `${stack.url}/v1`, apiKey: user.token })
  const part = {
    type: 'file',
    file: { filename: 'handbook.pdf', file_data: `data:application/pdf;base64,${handbook.toString('base64')}` },
  }
  const messages = [
    { role: 'user', content: [part, { type: 'text', text: 'Read this' }] },
    { role: 'assistant', content: 'I have.' },
    { role: 'user', content: 'When does the canteen close?' },
  ]
  stack.provider.script = inTurn(look({ query: 'parental' }), hello)
  const completion = await client.chat.completions.create({ model: 'small', messages })
  expect(promptOf(sent(0))).toContain(FACTS[70])
  expect(sent(0).tools).toHaveLength(1)
  expect(sent(1).messages.at(-1).content).toContain(FACTS[40])
  expect(completion.millrace.omitted).toEqual(SEARCHED)
})

test("a file's text leaves another process's memory with the last session that has it", async () => {
  const other = await stack.user()
  const [erased, kept, ofErasedUser] = await Promise.all(
    [user, user, other].map(async (one) => (await one.ask('Hi')).ids),
  )
  await user.send('DELETE', `/v1/sessions/${erased.sessionId}`)
  await other.send('DELETE', '/v1/me')

  const files = new FileCaches()
  const users = {
    erased: [erased.questionId],
    ofErasedUser: [ofErasedUser.questionId],
    refused: ['never-stored'],
    shared: [erased.questionId, kept.questionId],
    arriving: ['not-stored-yet'],
  }
  files.arriving.add('not-stored-yet')
  const caches = [files.extracts, files.indexes]
  for (const cache of caches) {
    for (const [name, [first, second = first]] of Object.entries(users)) {
      cache.set(name, first, name, 1)
      cache.get(name, second)
    }
  }
  const database = await openBesideApi({ MILLRACE_DATA_DIR: stack.dataDir })
  const closed = new AbortController()
  const following = files.followErasures(database.sql, console, closed.signal)
  onTestFinished(async () => {
    closed.abort()
    await following
    await database.close()
  })

  await expect.poll(() => files.indexes.questionIds()).not.toContain(erased.questionId)
  for (const cache of caches)
    expect(Object.keys(users).filter((name) => cache.get(name, kept.questionId))).toEqual(['shared', 'arriving'])
})
