import { readSettings } from '@millrace/service'
import { Registry } from 'prom-client'
import { expect, test } from 'vitest'
import { ChatError } from '../errors.ts'
import { askedStart } from '../model/continue-instruction.ts'
import { ModelError } from '../model/model-error.ts'
import { offlineModel } from '../model/offline.ts'
import { KeyedSemaphore } from '../semaphore.ts'
import { readPolicy } from '../settings.ts'
import { createAnswerMetrics } from '../telemetry.ts'
import { runLoop } from './loop.ts'
import { ProviderHealth } from './provider-health.ts'
import { Run } from './run.ts'

const says =
  (text, ...calls) =>
  async (request, sink) => {
    sink.text((askedStart(request.messages.at(-1).text) ?? '') + text)
    return { finish: 'stop', calls: calls.map((name, index) => ({ id: `call_${index}`, name, arguments: '{}' })) }
  }

/** A run whose log is a list. `happened` has its commits and its tool calls, in order. */
function createRun(replies, { entries = [], store = {} } = {}) {
  const happened = []
  const tool = (name, needsApproval) => ({
    name,
    description: name,
    parameters: { type: 'object' },
    needsApproval,
    call: async () => ({ ok: happened.push(name) > 0, text: 'Done' }),
  })
  const tools = { toolsFor: () => [tool('look', false), tool('change', true)], unusableFor: () => [] }
  const model = { ...offlineModel, call: (...request) => replies.shift()(...request) }
  const run = new Run({
    ids: { sessionId: 's', questionId: 'q', answerId: 'a' },
    spec: { caller: { tenant: '', user: 'ada', scopes: [] }, model: model.name },
    settings: { ...readPolicy(readSettings({})), models: [model], tools },
    writer: {
      end: 0,
      append: (entry) => entries.push(entry),
      entries: () => entries,
      hurry() {},
      async committed() {},
    },
    store: {
      readBranch: async () => [{ questionId: 'q', turnsBefore: 0, tokensBefore: 0, message: 'Hi', attachments: '[]' }],
      reserve: async ({ maxOutputTokens }) => maxOutputTokens,
      sync: async () => {},
      recordStart: async () => happened.push(`stored ${entries.at(-1).data.status}`),
      recordOutcome() {},
      ...store,
    },
    shared: {
      logger: { info() {}, warn() {} },
      metrics: createAnswerMetrics(new Registry()),
      providerHealth: new ProviderHealth(),
      currentTools: () => tools,
      callSlots: new KeyedSemaphore(1),
    },
  })
  return {
    run,
    entries,
    happened,
    text: () => entries.flatMap(({ type, data }) => (type === 'text' ? data : [])).join(''),
  }
}

const STOP = { type: 'done', data: { reason: 'stop' } }

test('a call is stored before it runs, and the model goes on from its result', async () => {
  const { run, happened, text } = createRun([says('Looking. ', 'look'), says('Found.')])
  expect(await runLoop(run)).toEqual(STOP)
  expect([happened, text()]).toEqual([['stored running', 'look'], 'Looking. Found.'])
})

test.for([
  [{ kind: 'decision', approve: true }, 'succeeded'],
  [{ kind: 'decision', approve: false }, 'denied'],
  [{ kind: 'expired' }, 'denied'],
])('a call that gets the reply %j ends as %s', async ([reply, status]) => {
  const { run, happened } = createRun([says('', 'change'), says('So.')], { store: { awaitReply: async () => reply } })
  await runLoop(run)
  expect([run.transcript().tools.get('call_0').status, happened.includes('change')]).toEqual([
    status,
    status === 'succeeded',
  ])
})

test('wherever its log is cut, another run ends the same answer, and repeats no call', async () => {
  const whole = createRun([says('Looking. ', 'look'), says('Found.')])
  await runLoop(whole.run)
  for (let kept = 0; kept <= whole.entries.length; kept++) {
    const entries = whole.entries.slice(0, kept)
    const hasCalled = entries.some(({ type }) => type === 'tool')
    const written = entries.filter(({ type }) => type === 'text').length
    const replies = entries.filter(({ data }) => data.kind === 'reply').length
    // A reply that adds nothing proves no join, so the model ends each message that was cut with a space.
    const rest = [says(written > 0 ? ' ' : 'Looking. ', 'look'), says(written > 1 ? ' So.' : 'Found.')].slice(replies)
    const { run, happened, text } = createRun(rest, { entries })

    expect(await runLoop(run)).toEqual(STOP)
    expect(text()).toMatch(/^Looking\. +Found\.( So\.)?$/)
    expect(happened.includes('look')).toBe(!hasCalled)
  }
})

test('a stream that breaks is picked up', async () => {
  async function breaks(_, sink) {
    sink.text('The mill ')
    throw new ModelError('provider_truncated', { accepted: true, retryAfterMs: 0 })
  }
  const { run, text } = createRun([breaks, says('turns.')])
  expect([await runLoop(run), text()]).toEqual([STOP, 'The mill turns.'])
})

test('a model is not called without its reservation', async () => {
  const reserve = () => Promise.reject(new ChatError('budget_exceeded', 'Spent.'))
  await expect(runLoop(createRun([], { store: { reserve } }).run)).rejects.toMatchObject({ code: 'budget_exceeded' })
})
