import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { Client } from '@millrace/protocol/client'
import { makeCertificate } from '../../support/certificates.ts'
import { makeFolder } from '../../support/folders.ts'
import { startMock } from '../rig/mock.ts'
import { ask, protocols, readAnswer } from '../rig/protocols.ts'
import { responses } from './lab.ts'
import { inLibrary, overLink, withAnthropic } from './settings.ts'

/** One long answer, which the provider writes all at once. */
function longAnswer(name, title, { protocol, text, settings } = {}) {
  const prepare = (lab, tokens) => async () => void (await lab.ask({ tokens, text }, { protocol }))
  return { name, title, unit: 'tokens', usual: 10_000, settings, prepare }
}

/** The link from relay to API breaks about three quarters through the text. */
function cutAnswer(name, title, protocol) {
  const prepare = (lab, tokens) => async () => {
    const { link } = lab.api
    const resumes = () => [lab.token, ''].flatMap(link.requests).filter((line) => line.endsWith('/resume')).length
    const before = resumes()
    link.cutAfter(lab.token, tokens * 3)
    await lab.ask({ tokens }, { protocol })
    assert.equal(resumes(), before + 1)
  }
  return { name, title, unit: 'tokens', usual: 10_000, settings: overLink, prepare }
}

/** TLS at the relay, and at the provider. */
async function tlsSettings({ scope }) {
  const folder = await scope.own(makeFolder())
  const { certFile, keyFile, relayEnv } = makeCertificate(folder.path)
  const [cert, key] = [certFile, keyFile].map((path) => readFileSync(path, 'utf8'))
  return {
    ca: cert,
    mock: await scope.own(startMock({ cert, key })),
    env: { NODE_EXTRA_CA_CERTS: certFile },
    relayEnv,
  }
}

async function follow(lab, answer, lastEventId) {
  using connection = lab.connect()
  const request = { path: `/v1/answers/${answer.ids.answerId}/events`, token: lab.token, lastEventId }
  await readAnswer(connection, request, answer.forAnotherReader())
}

export const answerCases = [
  longAnswer('english', 'An answer sent all at once'),
  longAnswer('non-latin', 'in non-Latin text', { text: 'nonLatin' }),
  longAnswer('tls', 'over TLS', { settings: tlsSettings }),
  longAnswer('chat-completions', 'as Chat Completions', { protocol: protocols.completions }),
  longAnswer('ai-sdk', 'for the AI SDK', { protocol: protocols.aiSdk }),
  longAnswer('ag-ui', 'for AG-UI', { protocol: protocols.agUi }),
  longAnswer('responses', 'as Responses', { protocol: responses }),
  longAnswer('anthropic', "from Anthropic's API", { settings: withAnthropic }),
  longAnswer('library', "in a host's Hono app", { settings: inLibrary }),
  {
    name: 'json-reply',
    title: 'as JSON',
    unit: 'tokens',
    usual: 10_000,
    prepare: (lab, tokens) => async () => {
      const answer = lab.mock.plan({ tokens })
      const reply = await lab.user.send(
        'POST',
        '/v1/chat',
        { message: answer.question },
        { accept: 'application/json' },
      )
      answer.accept(reply.body.text)
      answer.checkComplete()
    },
  },
  {
    name: 'resume',
    title: 'Resuming an answer with `Last-Event-ID`',
    unit: 'tokens',
    usual: 10_000,
    async prepare(lab, tokens) {
      const answer = await lab.ask({ tokens })
      return () => follow(lab, answer, answer.firstEventId)
    },
  },
  cutAnswer('relay-resume', 'An answer that the relay resumes after a cut', protocols.millrace),
  cutAnswer('relay-resume-responses', 'as Responses', responses),
  {
    name: 'live-readers',
    title: 'Readers who join a 1 s answer at once',
    unit: 'readers',
    usual: 100,
    prepare: (lab, count) => async () => {
      const answer = lab.mock.plan({ tokens: 50, paceMs: 20 })
      const started = Promise.withResolvers()
      answer.onToken = started.resolve
      using connection = lab.connect()
      const asked = ask(connection, answer, { token: lab.token })
      await Promise.race([started.promise, asked])
      await Promise.all([asked, ...Array.from({ length: count }, () => follow(lab, answer))])
    },
  },
  {
    name: 'client',
    title: "The client's parsing",
    unit: 'events',
    usual: 10_000,
    isAlone: true,
    // The API would merge the events, so the client reads the mock, which sends one for each token.
    prepare: (rig, tokens) => async () => {
      const answer = rig.mock.plan({ tokens })
      const { text } = await new Client({ url: rig.mock.url, token: rig.issuer.nextToken() })
        .ask(answer.question)
        .finished()
      answer.accept(text)
      answer.checkComplete()
    },
  },
]
