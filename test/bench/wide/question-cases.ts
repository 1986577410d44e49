import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { startMcp } from '../../support/mock-mcp.ts'
import { protocols } from '../rig/protocols.ts'
import { prose } from './seeds.ts'

const SHORT = { tokens: 20 }
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')

/** A question that is large in one way. `makeFields(size)` gives the function that `lab.ask` takes. */
function largeQuestion(name, unit, usual, makeFields, protocol) {
  return {
    name,
    unit,
    usual,
    settings: () => ({ env: { MILLRACE_MODEL_CONTEXT_TOKENS: '10000000' } }),
    prepare(lab, size) {
      const fields = makeFields(size)
      return async () => void (await lab.ask(SHORT, { fields, protocol }))
    },
  }
}

function attaching(name, mediaType, bytes) {
  const attachments = [{ name, mediaType, data: bytes.toString('base64') }]
  return () => ({ attachments })
}

/** Resolves with the session's id. */
async function growSession(lab, turns) {
  const { sessionId } = (await lab.ask({ tokens: 100 })).ids
  for (let turn = 1; turn < turns; turn++) await lab.ask({ tokens: 100 }, { fields: () => ({ sessionId }) })
  return sessionId
}

async function msUntilProviderIsCalled(lab, sessionId) {
  const askedAt = performance.now()
  const { calledAt } = await lab.ask(SHORT, { fields: () => ({ sessionId }) })
  return calledAt[0] - askedAt
}

export const questionCases = [
  {
    name: 'long-session',
    unit: 'turns; time added before the provider is called',
    usual: 100,
    limitMs: 20,
    async prepare(lab, turns) {
      const sessionId = await growSession(lab, turns)
      return async () => (await msUntilProviderIsCalled(lab, sessionId)) - (await msUntilProviderIsCalled(lab))
    },
  },
  {
    name: 'read-session',
    unit: 'turns',
    usual: 100,
    async prepare(lab, turns) {
      const sessionId = await growSession(lab, turns)
      return async () => assert.equal((await lab.user.get(`/v1/sessions/${sessionId}`)).questions.length, turns)
    },
  },
  {
    name: 'many-tools',
    unit: 'tools, one called',
    usual: 50,
    async settings({ scope }, count) {
      const inputSchema = { type: 'object', properties: { order: { type: 'string', description: prose(100) } } }
      const tool = { readOnly: true, description: prose(300), inputSchema, run: () => 'found the order' }
      const tools = Object.fromEntries(Array.from({ length: count }, (_, index) => [`tool_${index}`, tool]))
      return { config: { mcpServers: { shop: { url: (await scope.own(startMcp(tools))).url } } } }
    },
    prepare: (lab) => async () => {
      const answer = await lab.ask({ ...SHORT, toolCall: { name: 'shop__tool_0', input: { order: '7' } } })
      assert.ok(answer.lastRequest.includes('found the order'), 'The tool did not run')
    },
  },
  largeQuestion('image', 'bytes', 1_500_000, (size) =>
    attaching('photo.png', 'image/png', Buffer.concat([PNG_SIGNATURE, randomBytes(size)])),
  ),
  largeQuestion('text-file', 'non-Latin characters', 300_000, (size) =>
    attaching('notes.txt', 'text/plain', Buffer.from(prose(size, 'nonLatin'))),
  ),
  largeQuestion('long-message', 'characters', 300_000, (size) => {
    const pasted = prose(size)
    return ({ question }) => ({ message: `${pasted}\n${question}` })
  }),
  largeQuestion(
    'sent-history',
    'Chat Completions messages',
    500,
    (count) => {
      const content = prose(500)
      const earlier = Array.from({ length: count }, (_, index) => ({ role: index % 2 ? 'assistant' : 'user', content }))
      return ({ question }) => ({ messages: [...earlier, { role: 'user', content: question }] })
    },
    protocols.completions,
  ),
  {
    name: 'refused-body',
    unit: 'bytes of small JSON values',
    usual: 2_000_000,
    prepare(lab, size) {
      const body = `{"message":"Hello","rows":[${'{"a":1},'.repeat(size / 8)}{}]}`
      return async () => assert.match(String((await lab.user.send('POST', '/v1/chat', body)).status), /400|413/)
    },
  },
]
