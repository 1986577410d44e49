import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Connection } from '../rig/connection.ts'
import { median } from '../rig/figures.ts'
import { answerLength } from '../rig/lengths.ts'
import { PACE_MS } from '../rig/load.ts'
import { launchApi } from '../rig/millrace.ts'
import { protocols, timeFirstToken } from '../rig/protocols.ts'
import { startNodePeer } from './peers.ts'
import { startMeter } from './scenarios.ts'
import { DAILY_TOKENS, startWorkplace, TOOL_RESULT, TOOLS, toolCallsOf } from './workplace.ts'

export const USERS_AT_ONCE = 30
const HISTORY_TURNS = 10
const GAP_MS = 70
const LENGTHS = { tokens: 200, spread: 50 }
const WARM_UP_TURNS_EACH = 10

// An assistant has a way to `launch`, a `protocol`, and the `fields` that make a question follow the `earlier` answers.

export const millraceAssistant = {
  launch: (rig, { documents, mcp, data }, label) =>
    launchApi(rig, {
      label,
      env: { MILLRACE_DATA_DIR: data.path },
      config: {
        documents: [documents.path],
        mcpServers: { shop: { url: mcp.url } },
        budgets: [{ per: 'caller', period: 'day', tokens: DAILY_TOKENS }],
      },
    }),
  protocol: protocols.millrace,
  fields: ({ earlier }) => ({ sessionId: earlier[0]?.ids.sessionId, parentAnswerId: earlier.at(-1)?.ids.answerId }),
}

export const aiSdkAssistant = {
  launch: (rig, { documents, mcp, data }) =>
    startNodePeer(rig, 'ai-sdk-assistant', {
      DATA_DIR: data.path,
      DOCUMENTS_DIR: documents.path,
      MCP_URL: mcp.url,
      DAILY_TOKENS,
    }),
  protocol: { ...protocols.aiSdk, body: (text) => ({ message: protocols.aiSdk.body(text).messages[0] }) },
  fields: ({ id, earlier }) => ({ id, position: 2 * earlier.length }),
}

/** Has each user talk for ten turns, three of them with tools. It then restarts, so that the cold round is cold. */
export async function startAssistant(assistant, rig, scope, label) {
  const workplace = await startWorkplace(scope)
  const chats = rig.issuer.tokens
    .slice(0, USERS_AT_ONCE)
    .map((token, number) => ({ number, token, id: randomUUID(), earlier: [], turns: 0 }))
  const first = { ...(await scope.own(assistant.launch(rig, workplace))), assistant }
  for (const chat of chats) {
    for (let turn = 1; turn <= HISTORY_TURNS; turn++) {
      const plan = { tokens: answerLength(LENGTHS, chat.number, turn), usesTools: turn % 3 === 0 }
      chat.earlier.push((await takeTurn(rig, first, chat, plan)).answer)
    }
  }
  await first.close('SIGTERM')
  return { ...(await scope.own(assistant.launch(rig, workplace, label))), assistant, chats }
}

/** A turn follows the chat's `earlier` ones, and is not added to them: each that is measured has the same history. */
async function takeTurn({ mock }, target, chat, { usesTools = true, ...plan }) {
  const { protocol, fields } = target.assistant
  const toolCalls = usesTools ? toolCallsOf(chat.turns++ * USERS_AT_ONCE + chat.number) : []
  const answer = mock.plan({ ...plan, toolCalls })
  using connection = new Connection(target)
  await connection.opened()
  const waitMs = await timeFirstToken(connection, answer, { token: chat.token, protocol, fields: fields(chat) })
  if (usesTools) checkLastRequest(answer, chat)
  return { answer, waitMs }
}

/** No contender may save work by giving the model less. */
function checkLastRequest(answer, { earlier }) {
  const { messages, tools } = JSON.parse(answer.lastRequest)
  const contentsOf = (role) => messages.filter((one) => one.role === role).map((one) => JSON.stringify(one.content))
  const results = contentsOf('tool')
  const calls = [...earlier, answer].flatMap(({ toolCalls }) => toolCalls)
  assert.equal(contentsOf('user').length, earlier.length + 1, 'The model was not given the whole history')
  assert.equal(results.length, calls.length, 'The model was not given every result of a tool')
  assert.equal(tools.length, TOOLS + 1, 'The model was not offered every tool')
  assert.match(results.at(-2), /handbook-\d+\.md/, 'The search found nothing')
  assert.ok(results.at(-1).includes(TOOL_RESULT), 'The tool did not run')
}

async function measureTurns(target, takeTurns) {
  let turns = []
  const readMeter = startMeter(target, () => turns.length)
  turns = await takeTurns()
  const figures = readMeter()
  return {
    ...figures,
    cpuMs: figures.cpuUs / 1000,
    firstTokenMs: median(turns.map(({ waitMs }) => waitMs)),
    requestBytes: median(turns.map(({ answer }) => answer.lastRequest.length)),
  }
}

/** Each round is the same work for every contender, however long it takes. */
export const realTurn = {
  async warmUp(rig, target) {
    for (let turn = 0; turn < WARM_UP_TURNS_EACH; turn++) {
      await Promise.all(target.chats.map((chat) => takeTurn(rig, target, chat, { tokens: 20, paceMs: 1 })))
    }
  },
  async measure(rig, target) {
    // The longest answers start first, so that all end at about the same time.
    const lengths = target.chats.map(({ number }) => answerLength(LENGTHS, number, 1)).sort((a, b) => b - a)
    const askInOrder = async (chat) => {
      await sleep(chat.number * GAP_MS)
      return takeTurn(rig, target, chat, { tokens: lengths[chat.number], paceMs: PACE_MS })
    }
    const together = await measureTurns(target, () => Promise.all(target.chats.map(askInOrder)))
    const alone = await measureTurns(target, () =>
      Array.fromAsync(target.chats, (chat) => takeTurn(rig, target, chat, { tokens: 1 })),
    )
    return { together, alone }
  },
}
