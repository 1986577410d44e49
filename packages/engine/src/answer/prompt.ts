import { cut } from '@millrace/protocol'
import { deserialize } from '../log/entry.ts'
import type { Message, NamedModel, ToolSpec } from '../model/model.ts'
import { shareTime } from '../share-time.ts'
import { readBranch, type StoredTurn } from '../store/questions.ts'
import type { Sql } from '../store/schema.ts'
import type { JobOptions } from './job.ts'
import { answerMessages, endedAnswerMessages, questionMessage } from './messages.ts'
import { estimateMessages, estimateTools } from './tokens.ts'
import { type Transcript, toTranscript } from './transcript.ts'

export interface PromptInput {
  questionId: string
  job: JobOptions
  model: NamedModel
  tools: ToolSpec[]
  transcript: Transcript
  /** Asks the model to go on with its unfinished message. */
  instruction?: string | undefined
  /** Lowered after the provider has found a prompt too long. */
  mostHistoryTokens: number
}

export interface Prompt {
  messages: Message[]
  tokens: number
  historyTokens: number
  droppedTurns: number
}

const SHORTENED = '\n[Shortened to fit the context.]'
const USUAL_OUTPUT_TOKENS = 4096
const OLDER_IMAGE_BYTES = 20 * 1024 * 1024

/** Derives the prompt from the store. It keeps the system prompt and the question, and drops whole oldest turns. */
export async function buildPrompt(sql: Sql, input: PromptInput): Promise<Prompt> {
  const { job, model, tools, transcript } = input
  await shareTime()
  const system = systemMessages(model, job)
  const room = promptRoom(model) - estimateMessages(system) - estimateTools(tools)
  const [asked, ...stored] = await readBranch(sql, input.questionId, Math.min(room, input.mostHistoryTokens))
  if (!asked) throw new Error('The question of a running answer is not stored')

  await shareTime()
  const current = [await questionMessage(sql, asked, { imageBytes: Infinity }), ...answerMessages(transcript)]
  if (input.instruction) current.push({ role: 'user', text: input.instruction })
  await shareTime()
  shortenResults(current, room)

  const currentTokens = estimateMessages(current)
  const historyRoom = Math.min(room - currentTokens, input.mostHistoryTokens)
  const supplied = suppliedTurns(job.context ?? [])
  const imageRoom = { imageBytes: OLDER_IMAGE_BYTES }
  const kept: Message[][] = []
  let historyTokens = 0
  for (const turn of [...stored, ...supplied]) {
    const messages = Array.isArray(turn) ? turn : await storedTurnMessages(sql, turn, imageRoom)
    await shareTime()
    const tokens = estimateMessages(messages)
    if (historyTokens + tokens > historyRoom) break
    historyTokens += tokens
    kept.push(messages)
  }
  return {
    messages: [...system, ...kept.reverse().flat(), ...current],
    tokens: promptRoom(model) - room + historyTokens + currentTokens,
    historyTokens,
    droppedTurns: asked.turnsBefore + supplied.length - kept.length,
  }
}

export function systemMessages({ systemPrompt }: NamedModel, { context = [] }: JobOptions): Message[] {
  const supplied = context.filter((message) => message.role === 'system')
  return systemPrompt ? [{ role: 'system', text: systemPrompt }, ...supplied] : supplied
}

/** The context, less room for the model to answer in. */
export function promptRoom({ contextTokens, maxOutputTokens = USUAL_OUTPUT_TOKENS }: NamedModel): number {
  return contextTokens - Math.min(maxOutputTokens, Math.floor(contextTokens / 4))
}

async function storedTurnMessages(sql: Sql, turn: StoredTurn, imageRoom: { imageBytes: number }): Promise<Message[]> {
  const transcript = toTranscript(deserialize(turn.entries ?? ''))
  // Sent again, whatever the provider refused would fail every later question too.
  if (transcript.error?.code === 'provider_rejected' || transcript.error?.code === 'context_overflow') {
    if (!transcript.steps.some((step) => step.reply || step.text)) return []
  }
  return [await questionMessage(sql, turn, imageRoom), ...endedAnswerMessages(transcript)]
}

/** A conversation that the client supplied, as turns, newest first. */
function suppliedTurns(context: Message[]): Message[][] {
  const turns: Message[][] = []
  for (const message of context) {
    if (message.role === 'system') continue
    if (message.role === 'user' || turns.length === 0) turns.push([])
    turns.at(-1)?.push(message)
  }
  return turns.reverse()
}

/** Where the current turn alone is too long, each of its tool results gives up the same share. */
function shortenResults(turn: Message[], room: number): void {
  const excess = estimateMessages(turn) - room
  if (excess <= 0) return
  const results = turn.filter((message) => message.role === 'tool')
  const share = Math.max(0, 1 - excess / estimateMessages(results))
  for (const result of results) {
    const length = Math.max(0, Math.floor(result.text.length * share) - SHORTENED.length)
    if (result.text.length > SHORTENED.length) result.text = cut(result.text, length) + SHORTENED
  }
}
