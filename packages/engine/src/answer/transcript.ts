import type { Citation, DoneReason, Failure, Omission, ToolUpdate } from '@millrace/protocol'
import { type Entry, mergeText } from '../log/entry.ts'
import type { Image, Message, NamedModel, ProviderState, TokenCounts, ToolCall } from '../model/model.ts'

/** What a writer keeps in the log for itself and its successors. Notes are stored, so their shapes are a format. */
export type Note =
  /** A model call leaves. */
  | { kind: 'attempt'; estimatedInput: number; prices?: NamedModel['prices'] }
  /** The provider reported that call's usage. */
  | { kind: 'counted'; counts: TokenCounts }
  /** An estimate of that call's output so far: what has arrived, and reasoning that the model does not show. */
  | { kind: 'received'; tokens: number; hiddenTokens: number }
  /** The provider never took that call, so it costs nothing. */
  | { kind: 'refused' }
  /** The model has gone from its text to a tool call. */
  | { kind: 'calling' }
  | ({ kind: 'reply' } & Reply)
  /** The images in a tool call's result. */
  | { kind: 'images'; callId: string; images: Image[] }
  /** What came between the question and this answer: earlier answers that ended in a client's calls, and the results. */
  | { kind: 'preceding'; messages: Message[] }
  /** A pick-up after a failure. */
  | { kind: 'rescue' }

export interface Reply {
  finish: DoneReason
  cause?: 'budget'
  calls: Call[]
  /** The provider's state, under its stored name. */
  echo?: ProviderState | undefined
}

export interface Call extends ToolCall {
  /** Unique within the answer, unlike the provider's own id. */
  callId: string
}

/** One message of the model's. It may have taken several attempts, and it is complete when it has its reply. */
export interface Step {
  text: string
  reasoning: string
  /** A tool call has begun after the text. */
  isCalling: boolean
  reply?: Reply
}

export interface Attempt extends Omit<Extract<Note, { kind: 'attempt' }>, 'kind'> {
  /** What it added to the log, from which its usage is estimated where it has no counts. */
  output: string[]
  counts?: TokenCounts
  /** The latest estimate, unless counts came after it. */
  received?: { tokens: number; hiddenTokens: number } | undefined
  refused?: boolean
}

/** The state of an answer, derived from its log and nothing else. */
export interface Transcript {
  model: string
  droppedTurns: number
  omitted: Omission[]
  preceding: Message[]
  steps: Step[]
  attempts: Attempt[]
  tools: Map<string, ToolUpdate>
  /** The images in results, by call. */
  images: Map<string, Image[]>
  citations: Citation[]
  pickUps: number
  error?: Failure
}

export function toTranscript(entries: Entry[]): Transcript {
  const transcript: Transcript = {
    model: '',
    droppedTurns: 0,
    omitted: [],
    preceding: [],
    steps: [],
    attempts: [],
    tools: new Map(),
    images: new Map(),
    citations: [],
    pickUps: 0,
  }
  for (const entry of mergeText(entries)) {
    switch (entry.type) {
      case 'text':
        openStep(transcript).text += entry.data
        transcript.attempts.at(-1)?.output.push(entry.data)
        break
      case 'reasoning':
        openStep(transcript).reasoning += entry.data.text
        transcript.attempts.at(-1)?.output.push(entry.data.text)
        break
      case 'metadata':
        transcript.model = entry.data.model
        transcript.droppedTurns = entry.data.droppedTurns ?? transcript.droppedTurns
        transcript.omitted = entry.data.omitted ?? transcript.omitted
        break
      case 'tool':
        transcript.tools.set(entry.data.callId, { ...transcript.tools.get(entry.data.callId), ...entry.data })
        break
      case 'citation':
        transcript.citations.push(entry.data)
        break
      case 'error':
        transcript.error = entry.data
        break
      case 'note':
        readNote(transcript, entry.data as Note)
    }
  }
  return transcript
}

function readNote(transcript: Transcript, note: Note): void {
  const attempt = transcript.attempts.at(-1)
  if (note.kind === 'attempt') {
    const step = openStep(transcript)
    // With no text before the broken call, the message starts afresh, and the call need not be repeated.
    step.isCalling &&= step.text.trim() !== ''
    transcript.attempts.push({ estimatedInput: note.estimatedInput, prices: note.prices, output: [] })
  } else if (note.kind === 'reply') {
    openStep(transcript).reply = note
    attempt?.output.push(...note.calls.map((call) => call.name + call.arguments))
  } else if (note.kind === 'calling') {
    openStep(transcript).isCalling = true
  } else if (note.kind === 'images') {
    transcript.images.set(note.callId, note.images)
  } else if (note.kind === 'preceding') {
    transcript.preceding = note.messages
  } else if (note.kind === 'rescue') {
    transcript.pickUps++
  } else if (attempt) {
    if (note.kind === 'counted') Object.assign(attempt, { counts: note.counts, received: undefined })
    else if (note.kind === 'received') attempt.received = note
    else attempt.refused = true
  }
}

function openStep(transcript: Transcript): Step {
  const step = unfinishedStep(transcript) ?? { text: '', reasoning: '', isCalling: false }
  if (step !== transcript.steps.at(-1)) transcript.steps.push(step)
  return step
}

export function unfinishedStep({ steps }: Transcript): Step | undefined {
  const last = steps.at(-1)
  return last?.reply ? undefined : last
}

/** The statuses of a call that waits for somebody's reply, which comes through the inbox. */
export type WaitingStatus = Extract<ToolUpdate['status'], `awaiting_${string}`>

export function isWaiting(tool: ToolUpdate | undefined): boolean {
  return tool?.status.startsWith('awaiting_') === true
}

export function isOpen(tool: ToolUpdate | undefined): boolean {
  return tool === undefined || isWaiting(tool) || tool.status === 'running'
}

/** The calls of the last reply that have no result yet. */
export function openCalls({ steps, tools }: Transcript): Call[] {
  return steps.at(-1)?.reply?.calls.filter((call) => isOpen(tools.get(call.callId))) ?? []
}

/** Nothing is under way: the answer only waits for replies to its calls. */
export function onlyWaits(transcript: Transcript): boolean {
  const calls = openCalls(transcript)
  return calls.length > 0 && calls.every((call) => isWaiting(transcript.tools.get(call.callId)))
}

/** Why the model has nothing to add, if that is so. */
export function finalReason({ steps }: Transcript): DoneReason | undefined {
  const reply = steps.at(-1)?.reply
  return reply?.calls.length === 0 ? reply.finish : undefined
}

/** An ended answer's work up to its last tool result. A retry starts from there, so it repeats no call. */
export function inheritedByRetry(entries: Entry[]): Entry[] {
  const work = entries.slice(
    0,
    entries.findLastIndex((entry) => entry.type === 'tool' || isNote(entry, 'preceding')) + 1,
  )
  // Usage and pick-ups stay with the first answer, so nothing is billed or counted twice.
  return work.filter(
    (entry) => isNote(entry, 'reply', 'preceding') || ['text', 'reasoning', 'tool', 'citation'].includes(entry.type),
  )
}

function isNote({ type, data }: Entry, ...kinds: Note['kind'][]): boolean {
  return type === 'note' && kinds.includes((data as Note).kind)
}
