import { answerIdOfCall, clientOutcome } from '../answer/client-tools.ts'
import { answerMessages } from '../answer/messages.ts'
import { type Note, openCalls, type Transcript, toTranscript } from '../answer/transcript.ts'
import { deserialize, type Entry } from '../log/entry.ts'
import type { Message } from '../model/model.ts'
import { readEndedLogs } from '../store/answers.ts'
import type { Sql } from '../store/schema.ts'
import { yieldIfBusy } from '../yield.ts'

// Where a client's call ends an answer, the client sees only that call. A later request gets the rest back from here:
// the server's own calls with their results, and the provider's state.

/** The text of each result, by the id of its call. */
type CallResults = Record<string, string>

/** Older ones stay as the client sent them. */
const MOST_ANSWERS = 200
const MOST_BYTES = 16 * 1024 * 1024

/** Puts each stored answer in the place of the message that holds its calls, and of the results after that message. */
export async function restoreCalls(
  sql: Sql,
  owner: string,
  context: Message[] | undefined,
  afterQuestion: Message[] = [],
): Promise<{ context: Message[] | undefined; inherited: Entry[] }> {
  const answerIds = [...(context ?? []), ...afterQuestion].flatMap((message) => answerIdOf(message) ?? [])
  const stored = new Map<string | undefined, Transcript>()
  for (const { answerId, entries } of await readEndedLogs(sql, owner, answerIds.slice(-MOST_ANSWERS), MOST_BYTES)) {
    stored.set(answerId, toTranscript(deserialize(entries)))
    await yieldIfBusy()
  }
  const last = stored.get(afterQuestion.map(answerIdOf).findLast(Boolean))
  const restored = restore(afterQuestion, new Map(stored))
  return {
    context: context && restore(context, stored),
    inherited: restored.length > 0 ? goingOnFrom(restored, last) : [],
  }
}

function restore(messages: Message[], stored: Map<string | undefined, Transcript>): Message[] {
  const restored: Message[] = []
  for (let at = 0; at < messages.length; ) {
    const message = messages[at++] as Message
    const results: Extract<Message, { role: 'tool' }>[] = []
    for (let next = messages[at]; next?.role === 'tool'; next = messages[++at]) results.push(next)
    const transcript = stored.get(answerIdOf(message))
    // Each is used once, so that repeating an id cannot multiply what is stored.
    stored.delete(answerIdOf(message))
    const answered =
      transcript && withResults(transcript, Object.fromEntries(results.map(({ callId, text }) => [callId, text])))
    restored.push(...(answered ? answerMessages({ ...answered, preceding: [] }) : [message, ...results]))
  }
  return restored
}

/** Undefined unless the results are those of just the calls that the answer ended in. */
function withResults(transcript: Transcript, results: CallResults): Transcript | undefined {
  const calls = openCalls(transcript)
  if (calls.length === 0 || calls.length !== Object.keys(results).length) return undefined
  const tools = new Map(transcript.tools)
  for (const { callId, name } of calls) {
    const result = results[callId]
    if (result === undefined) return undefined
    tools.set(callId, { callId, name, ...clientOutcome({ kind: 'result', ok: true, text: result }) })
  }
  return { ...transcript, tools }
}

/** The citations come along, since the results that the model is shown hold their numbers. */
function goingOnFrom(messages: Message[], earlier: Transcript | undefined): Entry[] {
  const note: Note = { kind: 'preceding', messages }
  return [
    { type: 'note', data: note },
    ...(earlier?.citations ?? []).map((data): Entry => ({ type: 'citation', data })),
  ]
}

function answerIdOf(message: Message): string | undefined {
  return message.role === 'assistant' ? answerIdOfCall(message.calls?.[0]?.id ?? '') : undefined
}
