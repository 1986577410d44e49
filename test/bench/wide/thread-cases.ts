import assert from 'node:assert/strict'
import { protocols } from '../rig/protocols.ts'
import { responses, SHORT } from './lab.ts'
import { prose } from './seeds.ts'

const TURN = { tokens: 100 }

/** These clients send the whole thread with each question. `message(id, role, text)` is one message in their form. */
function nextInThread(name, title, protocol, idField, message) {
  const said = prose(500)
  return {
    name,
    title,
    unit: 'turns',
    usual: 40,
    async prepare(lab, turns) {
      const thread = []
      async function ask(plan, shown) {
        const id = `message-${thread.length}`
        const fields = ({ question }) => ({ [idField]: 'thread', messages: [...shown, message(id, 'user', question)] })
        const { question, lastRequest } = await lab.ask(plan, { protocol, fields })
        thread.push(message(id, 'user', question), message(`${id}-answer`, 'assistant', said))
        return lastRequest
      }
      // The last turn is enough to place a question, which keeps the preparation short.
      for (let turn = 0; turn < turns; turn++) await ask(TURN, thread.slice(-2))
      return async () => assert.ok((await ask(SHORT, thread)).length > turns * 100, 'The model got no history')
    },
  }
}

const aiSdkThread = nextInThread(
  'ai-sdk-thread',
  'Asking in an AI SDK thread',
  protocols.aiSdk,
  'id',
  (id, role, text) => ({
    id,
    role,
    parts: [{ type: 'text', text }],
  }),
)

export const threadCases = [
  aiSdkThread,
  {
    ...aiSdkThread,
    name: 'ai-sdk-messages',
    title: 'Reading that thread',
    async prepare(lab, turns) {
      await aiSdkThread.prepare(lab, turns)
      return async () => assert.equal((await lab.user.get('/v1/ai-sdk/chat/thread/messages')).length, turns * 2)
    },
  },
  nextInThread('ag-ui-thread', 'Asking in an AG-UI thread', protocols.agUi, 'threadId', (id, role, content) => ({
    id,
    role,
    content,
  })),
  {
    name: 'responses-chain',
    title: 'Asking with `previous_response_id`',
    unit: 'turns',
    usual: 30,
    async prepare(lab, turns) {
      let id
      async function ask(plan) {
        const answer = lab.mock.plan(plan)
        const request = { ...responses.body(answer.question), stream: false, previous_response_id: id }
        const { body } = await lab.user.send('POST', responses.path, request)
        answer.accept(body.output[0].content[0].text)
        answer.checkComplete()
        id = body.id
      }
      for (let turn = 0; turn < turns; turn++) await ask(TURN)
      return () => ask(SHORT)
    },
  },
]
