import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { protocols } from '../rig/protocols.ts'
import { responses, SHORT } from './lab.ts'
import { prose } from './seeds.ts'
import { inLibrary, withAnthropic } from './settings.ts'

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')

/** A question that is large in one way. `makeFields(size)` gives the function that `lab.ask` takes. */
function largeQuestion(name, title, unit, usual, makeFields, { protocol, settings } = {}) {
  return {
    name,
    title,
    unit,
    usual,
    settings: async (context) => ({
      ...(await settings?.(context)),
      env: { MILLRACE_MODEL_CONTEXT_TOKENS: '10000000' },
    }),
    prepare(lab, size) {
      const fields = makeFields(size)
      return async () => void (await lab.ask(SHORT, { fields, protocol }))
    },
  }
}

function sentHistory(name, title, protocol, field, settings) {
  function makeFields(length) {
    const content = prose(500)
    const earlier = Array.from({ length }, (_, index) => ({ role: index % 2 ? 'assistant' : 'user', content }))
    return ({ question }) => ({ model: undefined, [field]: [...earlier, { role: 'user', content: question }] })
  }
  return largeQuestion(name, title, 'messages', 500, makeFields, { protocol, settings })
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
    title: 'What a long session adds before the provider is called',
    unit: 'turns',
    usual: 100,
    limitMs: 20,
    async prepare(lab, turns) {
      const sessionId = await growSession(lab, turns)
      return async () => (await msUntilProviderIsCalled(lab, sessionId)) - (await msUntilProviderIsCalled(lab))
    },
  },
  {
    name: 'read-session',
    title: 'Reading a session',
    unit: 'turns',
    usual: 100,
    async prepare(lab, turns) {
      const sessionId = await growSession(lab, turns)
      return async () => assert.equal((await lab.user.get(`/v1/sessions/${sessionId}`)).questions.length, turns)
    },
  },
  largeQuestion('image', 'An image', 'bytes', 1_500_000, (size) =>
    attaching('photo.png', 'image/png', Buffer.concat([PNG_SIGNATURE, randomBytes(size)])),
  ),
  largeQuestion('text-file', 'A non-Latin text file', 'characters', 300_000, (size) =>
    attaching('notes.txt', 'text/plain', Buffer.from(prose(size, 'nonLatin'))),
  ),
  largeQuestion('long-message', 'A long question', 'characters', 300_000, (size) => {
    const pasted = prose(size)
    return ({ question }) => ({ message: `${pasted}\n${question}` })
  }),
  sentHistory('sent-history', 'A history sent as Chat Completions', protocols.completions, 'messages'),
  sentHistory('anthropic-history', "for Anthropic's API", protocols.completions, 'messages', withAnthropic),
  sentHistory('library-history', "in a host's Hono app", protocols.completions, 'messages', inLibrary),
  sentHistory('responses-history', 'as Responses', responses, 'input'),
  {
    name: 'refused-body',
    title: 'Refusing a body of small values',
    unit: 'bytes',
    usual: 2_000_000,
    prepare(lab, size) {
      const body = `{"message":"Hello","rows":[${'{"a":1},'.repeat(size / 8)}{}]}`
      return async () => assert.match(String((await lab.user.send('POST', '/v1/chat', body)).status), /400|413/)
    },
  },
]
