import { Client } from '@millrace/protocol/client'
import { stockClients } from '../support/stock-clients.ts'
import { signToken } from '../support/tokens.ts'

const CALLERS = 50
const LONGEST_ANSWER_MS = 180_000

/** Gives a function that asks a planned question with its client, and resolves with all that it saw. */
export async function createClients({ url, relayOutages }) {
  const callers = await Promise.all(
    Array.from({ length: CALLERS }, async () => ({ token: await signToken(), idleSessions: [] })),
  )
  return async (plan) => {
    const { token, idleSessions } = callers[plan.number % CALLERS]
    if (plan.stockClient) return askStock(plan, url, token, relayOutages)
    const client = new Client({ url, token, retries: 100, resumeRetries: 100, silenceMs: plan.silenceMs })
    const signal = AbortSignal.timeout(LONGEST_ANSWER_MS)
    const seen = { plan, events: [], reconnections: 0, failures: [] }
    const onConnection = ({ status }) => status === 'reconnecting' && seen.reconnections++
    const sessionId = plan.followsUp ? idleSessions.pop() : undefined
    const stream = client.ask({ message: String(plan.number), sessionId }, { signal, onConnection })
    const requests = []
    const send = (request) =>
      requests.push(
        // The answer may end before a decision arrives.
        request.catch((error) => error.code === 'not_awaiting_approval' || seen.failures.push(error)),
      )

    try {
      for await (const event of stream) {
        const { answerId } = stream.answer
        if (seen.events.push(event) === 4 && plan.stops) send(client.stop(answerId, { signal }))
        if (event.type === 'tool' && event.data.status === 'awaiting_approval') {
          send(client.decide(answerId, { callId: event.data.callId, approve: plan.approves }, { signal }))
        }
      }
      idleSessions.push(stream.answer.sessionId)
    } catch (error) {
      seen.failures.push(error)
    }
    await Promise.all(requests)
    return { ...seen, answer: stream.answer }
  }
}

/** A stock client tries once. `lostRelay`: the relay was away at some time while it did. */
async function askStock(plan, url, token, relayOutages) {
  const askedAt = performance.now()
  const outcome = await stockClients[plan.stockClient](url, token, String(plan.number)).catch((error) => ({ error }))
  return { plan, ...outcome, lostRelay: relayOutages.some(({ until }) => until >= askedAt) }
}
