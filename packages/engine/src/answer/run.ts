import type { AnswerIds, Citation, Ending, ToolUpdate } from '@millrace/protocol'
import type { Span } from '@millrace/service'
import { untilAborted } from '../abort.ts'
import { assistantOf } from '../assistants/choice.ts'
import type { Assistant } from '../assistants/settings.ts'
import type { LogWriter } from '../log/log-writer.ts'
import type { KeyedSemaphore } from '../semaphore.ts'
import type { Settings } from '../settings.ts'
import { retryWhileStoreDown } from '../store/database.ts'
import type { CallReply } from '../store/inbox.ts'
import type { AttachedTurn, StoredTurn } from '../store/questions.ts'
import type { SchemaChecker } from '../structured/schema-checker.ts'
import type { Telemetry } from '../telemetry.ts'
import type { Tool, Toolbox, ToolSource } from '../tools/tool.ts'
import type { PlannedCall } from '../usage/budgets.ts'
import { Citations } from './citations.ts'
import type { FileCache } from './file-cache.ts'
import type { FileIndex } from './file-index.ts'
import type { ProviderHealth } from './provider-health.ts'
import type { AnswerSpec } from './spec.ts'
import { isOpen, type Note, type Transcript, toTranscript } from './transcript.ts'

/** The stored turns that prompts are made from. */
export interface History {
  /** A question and the turns before it, newest first, as far back as `tokens` reaches. */
  readBranch(questionId: string, tokens: number): Promise<StoredTurn[]>
  /** All the turns up to a question that have files, however far back. */
  listAttached(questionId: string): Promise<AttachedTurn[]>
  readFile(questionId: string, index: number, size: number): AsyncIterable<Buffer>
  /** The indexes of the files that were searched lately, by the file's id. */
  readonly fileIndexes: FileCache<FileIndex>
}

/** All that the loop needs of the store, besides its log. */
export interface AnswerStore extends History {
  /** Those of the turns that have been read, by number. */
  earlierCitations: ReadonlyMap<number, Citation>
  /** Reserves the most that a call can spend, and gives its output limit, lowered to what is left. Or refuses. */
  reserve(call: PlannedCall, signal: AbortSignal): Promise<number | undefined>
  awaitReply(callId: string, expiresAt: number, signal: AbortSignal): Promise<CallReply>
  /** Stores a call's start in the audit. */
  recordStart(call: ToolUpdate, signal: AbortSignal): Promise<void>
  /** Makes all that has been committed survive a loss of power. */
  sync(signal: AbortSignal): Promise<void>
  /** Has the audit follow the log, which has just been given a call's result. */
  recordOutcome(call: ToolUpdate): void
}

/** What all of an engine's runs share. */
export interface Shared extends Telemetry {
  providerHealth: ProviderHealth
  /** Access is checked afresh for each call, against these and not the run's own settings. */
  currentTools(): Toolbox
  /** Bounds each caller's parallel tool calls. */
  callSlots: KeyedSemaphore
  schemas: SchemaChecker
}

export interface RunParts {
  ids: AnswerIds
  spec: AnswerSpec
  settings: Settings
  writer: Pick<LogWriter, 'append' | 'entries' | 'end' | 'hurry' | 'committed'>
  store: AnswerStore
  shared: Shared
}

/** Why a run was told to halt. With no ending, the answer goes on under another writer. */
export class Halt extends Error {
  readonly ending: Ending | undefined

  constructor(ending?: Ending) {
    super('The run was halted')
    this.ending = ending
  }
}

/** One writer's work on one answer. It is all that the loop can reach. */
export class Run implements RunParts {
  readonly ids: AnswerIds
  readonly spec: AnswerSpec
  readonly settings: Settings
  readonly writer: RunParts['writer']
  readonly store: AnswerStore
  readonly shared: Shared
  readonly span: Span | undefined
  /** Set until the first output of an answer that was asked here. */
  askedAt: number | undefined
  #personalTools: Tool[] = []
  readonly #controller = new AbortController()
  #citations: Citations | undefined

  constructor({ ids, spec, settings, writer, store, shared }: RunParts) {
    this.ids = ids
    this.spec = spec
    this.settings = settings
    this.writer = writer
    this.store = store
    this.shared = shared
    this.span = shared.tracing?.start('answer', { 'millrace.answer_id': ids.answerId }, spec.traceparent)
  }

  get assistant(): Assistant {
    return assistantOf(this.settings, this.spec.assistant)
  }

  get signal(): AbortSignal {
    return this.#controller.signal
  }

  halt(ending?: Ending): void {
    if (!ending && !this.signal.aborted) this.span?.end({ 'millrace.ending': 'left to another writer' })
    this.#controller.abort(new Halt(ending))
  }

  /** The answer's state, with all that has been appended, committed or not. */
  transcript(): Transcript {
    return toTranscript(this.writer.entries())
  }

  /** Fetches the tools that are listed for each caller, so that `offeredTools` has them. */
  async loadTools(): Promise<void> {
    const { personal } = this.shared.currentTools()
    const { spec, signal } = this
    this.#personalTools =
      personal && !spec.withoutTools
        ? await untilAborted(
            retryWhileStoreDown(() => personal.toolsFor(spec.caller, this.assistant), signal),
            signal,
          )
        : []
  }

  /** After a reload a run keeps its own connections, with any state in them, for the tools that are still allowed. */
  offeredTools(): Tool[] {
    const offeredBy = (tools: Toolbox): Tool[] => offeredTools(tools, this.assistant, this.spec, this.#personalTools)
    const current = this.shared.currentTools()
    if (current === this.settings.tools) return offeredBy(current)
    const own = new Map(offeredBy(this.settings.tools).map((tool) => [tool.name, tool]))
    return offeredBy(current).map((allowed) => {
      const tool = own.get(allowed.name) ?? allowed
      return { ...tool, needsApproval: tool.needsApproval || allowed.needsApproval }
    })
  }

  isClientTool(name: string): boolean {
    return this.spec.clientTools?.some((tool) => tool.name === name) === true
  }

  note(note: Note): void {
    this.writer.append({ type: 'note', data: note })
  }

  updateTool(update: ToolUpdate): void {
    this.writer.append({ type: 'tool', data: update })
    if (isOpen(update)) return
    this.shared.metrics.toolCalls.inc({ status: update.status })
    if (update.status !== 'denied') this.store.recordOutcome(update)
  }

  get citations(): Citations {
    this.#citations ??= new Citations(this)
    return this.#citations
  }
}

export function offeredTools(
  source: ToolSource,
  assistant: Assistant,
  { caller, cannotApprove, withoutTools }: AnswerSpec,
  personal: Tool[] = [],
): Tool[] {
  const allowed = withoutTools ? [] : source.toolsFor(caller, assistant).concat(personal)
  return cannotApprove ? allowed.filter((tool) => !tool.needsApproval) : allowed
}
