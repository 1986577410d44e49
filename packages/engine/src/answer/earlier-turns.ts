import { hash } from 'node:crypto'
import { cut, wellFormed } from '@millrace/protocol'
import { deserialize } from '../log/entry.ts'
import type { Message, NamedModel } from '../model/model.ts'
import { retellCalls } from '../model/wire/history.ts'
import type { StoredTurn } from '../store/questions.ts'
import { yieldIfBusy } from '../yield.ts'
import type { Allowance, RefusedTurn } from './allowance.ts'
import type { FileRoom } from './file-room.ts'
import type { ImageChoices, ImageRoom } from './image-room.ts'
import {
  endedAnswerMessages,
  hiddenImageText,
  questionMessage,
  questionText,
  SHORTENED,
  withResultImages,
} from './messages.ts'
import type { History } from './run.ts'
import { estimateMessages } from './tokens.ts'
import { type Transcript, toTranscript } from './transcript.ts'

/** A question with its answer, as the prompt has them. */
export interface Turn extends ImageChoices {
  messages: Message[]
  tokens: number
  /** The tokens of the conversation before it. The same in every prompt. */
  offset: number
  refused?: RefusedTurn
}

export interface Conversation {
  /** The question, then the turns before it that have been read, newest first. */
  branch: StoredTurn[]
  /** What the client supplied, which comes before the branch. */
  supplied: Message[]
  model: NamedModel
  allowance: Allowance
  images: ImageRoom
  files: FileRoom
}

export interface HistoryRoom {
  /** What the earlier turns may take together. */
  tokens: number
  /** A turn above this would push all the others out, so it is shortened. */
  turnTokens: number
  /** The size of a full prompt. Unlike the others it does not vary with the question. */
  promptTokens: number
}

const SMALLEST_STEP_TOKENS = 64

/** The earlier turns that the prompt holds, newest first, and the number of older ones that it does not. */
export async function fitEarlierTurns(
  history: History,
  conversation: Conversation,
  room: HistoryRoom,
): Promise<{ turns: Turn[]; dropped: number }> {
  const supplied = splitIntoTurns(conversation.supplied)
  const total = (conversation.branch[0]?.turnsBefore ?? 0) + supplied.length
  const fitting: Turn[] = []
  let tokens = 0
  for await (const whole of readTurns(history, conversation, supplied, room)) {
    const turn = whole.tokens > room.turnTokens ? shortenTurn(whole, room.promptTokens / 8) : whole
    tokens += turn.tokens
    if (tokens > room.tokens) break
    fitting.push(turn)
  }
  const turns = fitting.length < total ? cutAtStep(fitting, (room.promptTokens * 2) / 3) : fitting
  return { turns, dropped: total - turns.length }
}

export function tokensOf(turns: Turn[]): number {
  return turns.reduce((sum, turn) => sum + turn.tokens, 0)
}

/**
 * Providers cache the start of a prompt, so a history that lost a turn with each question would never be cached. It
 * starts only at multiples of `step`, counted from the start of the conversation, and so stays put for many questions
 * with nothing to remember. The step is halved where it would keep less than a quarter of what fits.
 */
function cutAtStep(turns: Turn[], step: number): Turn[] {
  if (step < SMALLEST_STEP_TOKENS) return turns
  const start = Math.ceil((turns.at(-1)?.offset ?? 0) / step) * step
  const kept = turns.filter(({ offset }) => offset >= start)
  return tokensOf(kept) >= tokensOf(turns) / 4 ? kept : cutAtStep(turns, step / 2)
}

/** Newest first. Files are read only for the turns that are asked for. */
async function* readTurns(history: History, conversation: Conversation, supplied: Message[][], room: HistoryRoom) {
  const { branch, model, allowance, images, files } = conversation
  const sizes: number[] = []
  for (const messages of supplied) {
    sizes.push(estimateMessages(messages))
    await yieldIfBusy()
  }
  let offset = sizes.reduce((sum, size) => sum + size, 0)
  const skipped = new Set(allowance.skippedTurns)

  for await (const stored of walkBranch(history, branch, room.promptTokens)) {
    const { questionId, tokensBefore } = stored
    const { transcript, messages } = answerIn(stored)
    const turn: Turn = { messages: [], tokens: 0, offset: offset + tokensBefore, imageIds: [], omitted: [] }
    if (skipped.has(questionId)) {
      yield { ...turn, omitted: [{ kind: 'turns', reason: 'refused', count: 1, questionIds: [questionId] }] } as Turn
      continue
    }
    if (!hasOutput(transcript)) {
      if (transcript.error) turn.refused = { questionId, code: transcript.error.code }
    } else if (transcript.model === model.name) {
      // This model answered only without those turns, so they need not be tried again.
      for (const id of transcript.omitted.flatMap(({ questionIds = [] }) => questionIds)) skipped.add(id)
    }
    const answer = withResultImages(messages, questionId, (image) => images.admit(image, turn))
    const question = await questionMessage(
      history,
      stored,
      (image) => images.admit(image, turn),
      (texts, others) => files.fit(texts, room.turnTokens - others - estimateMessages(answer), turn.omitted),
    )
    yield await filled(turn, [question, ...answer], model)
  }

  for (const [index, messages] of [...supplied.entries()].reverse()) {
    offset -= sizes[index] ?? 0
    const turn: Turn = { messages: [], tokens: 0, offset, imageIds: [], omitted: [] }
    const shown = messages.map((message) => withAdmittedImages(message, images, turn))
    yield await filled(turn, shown, model)
  }
}

const answers = new WeakMap<StoredTurn, { transcript: Transcript; messages: Message[] }>()

/** A stored turn's answer, parsed once for all the prompts that hold it. So nothing in it may be changed. */
export function answerIn(turn: StoredTurn): { transcript: Transcript; messages: Message[] } {
  let answer = answers.get(turn)
  if (!answer) {
    const transcript = toTranscript(deserialize(turn.entries ?? ''))
    answer = { transcript, messages: endedAnswerMessages(transcript) }
    answers.set(turn, answer)
  }
  return answer
}

/** The turns before the question, newest first. It reads on where those in `branch` run out. */
async function* walkBranch(history: History, branch: StoredTurn[], reach: number): AsyncGenerator<StoredTurn> {
  yield* branch.slice(1)
  const oldest = branch.at(-1)
  if (!oldest || oldest.turnsBefore === 0 || (branch.length === 1 && reach > 4 * oldest.tokensBefore + 1)) return
  const further = Math.ceil(Math.min(reach, oldest.tokensBefore + 1))
  yield* walkBranch(history, await history.readBranch(oldest.questionId, further), reach * 2)
}

function hasOutput({ steps }: Transcript): boolean {
  return steps.some((step) => step.reply || step.text)
}

async function filled(turn: Turn, messages: Message[], { provider }: NamedModel): Promise<Turn> {
  await yieldIfBusy()
  // Another provider's state is not sent, so it must not count.
  const own = messages.map((message) =>
    message.role === 'assistant' && message.providerState && message.providerState.provider !== provider
      ? { ...message, providerState: undefined }
      : message,
  )
  return { ...turn, messages: own, tokens: estimateMessages(own) }
}

function splitIntoTurns(context: Message[]): Message[][] {
  const turns: Message[][] = []
  for (const message of context) {
    if (message.role === 'system') continue
    if (message.role === 'user' || turns.length === 0) turns.push([])
    turns.at(-1)?.push(message)
  }
  return turns
}

export function withAdmittedImages(message: Message, room: ImageRoom, choices: ImageChoices): Message {
  if (message.role !== 'user' || !message.images?.length) return message
  const images = message.images.filter(({ base64 }) =>
    room.admit({ id: hash('sha256', base64), size: Buffer.byteLength(base64, 'base64') }, choices),
  )
  const hidden = message.images.slice(images.length).map(() => hiddenImageText())
  return { role: 'user', text: questionText(hidden, message.text), images }
}

/** Keeps the start and the end of each long message, since a question comes after its files. */
function shortenTurn(turn: Turn, tokens: number): Turn {
  const length = Math.floor(tokens / turn.messages.length)
  const messages = turn.messages.map(retellCalls).map((message): Message => {
    const isLong = message.text.length > 2 * length + SHORTENED.length
    const end = wellFormed(message.text.slice(message.text.length - length))
    const text = isLong ? `${cut(message.text, length)}${SHORTENED}\n${end}` : message.text
    return message.role === 'assistant' ? { role: 'assistant', text } : { ...message, text }
  })
  const omitted = [...turn.omitted, { kind: 'turns', reason: 'shortened', count: 1 } as const]
  return { ...turn, messages, tokens: estimateMessages(messages), omitted }
}
