import { type AnswerIds, cut, type Ending, type ToolUpdate, wellFormed } from '@millrace/protocol'
import type { Span } from '@millrace/service'
import type { LogWriter } from '../log/log-writer.ts'
import type { Source } from '../source.ts'
import type { Job } from './job.ts'
import type { Services } from './services.ts'
import { isOpen, type Note, type Transcript, toTranscript } from './transcript.ts'

/** Why a run was told to halt. With no ending, the answer goes on under another writer. */
export class Halt extends Error {
  readonly ending: Ending | undefined

  constructor(ending?: Ending) {
    super('The run was halted')
    this.ending = ending
  }
}

/** One writer's work on one answer. */
export class Run {
  readonly services: Services
  readonly ids: AnswerIds
  readonly job: Job
  readonly writer: LogWriter
  readonly span: Span | undefined
  /** Set until the first output of an answer that was asked here. */
  askedAt: number | undefined
  readonly #controller = new AbortController()
  #citations: Map<string, number> | undefined
  #decision: PromiseWithResolvers<void> | undefined

  constructor(services: Services, ids: AnswerIds, job: Job, writer: LogWriter) {
    this.services = services
    this.ids = ids
    this.job = job
    this.writer = writer
    this.span = services.tracing?.start('answer', { 'millrace.answer_id': ids.answerId }, job.traceparent)
  }

  get signal(): AbortSignal {
    return this.#controller.signal
  }

  halt(ending?: Ending): void {
    if (!ending && !this.signal.aborted) this.span?.end({ 'millrace.ending': 'left to another writer' })
    this.#controller.abort(new Halt(ending))
    this.nudge()
  }

  /** Wakes whatever waits in `nudged`. */
  nudge(): void {
    this.#decision?.resolve()
    this.#decision = undefined
  }

  nudged(): Promise<void> {
    this.#decision ??= Promise.withResolvers()
    return this.#decision.promise
  }

  async transcript(): Promise<Transcript> {
    await this.writer.committed()
    return toTranscript(this.writer.log.entries())
  }

  note(note: Note): void {
    this.writer.append({ type: 'note', data: note })
  }

  updateTool(update: ToolUpdate): void {
    this.writer.append({ type: 'tool', data: update })
    if (!isOpen(update)) this.services.metrics.toolCalls.inc({ status: update.status })
  }

  /** The source's number in this answer. A source that is new gets the next one, and a `citation` event. */
  cite(source: Source): number {
    const citation = {
      title: clean(source.title, 500) ?? '',
      url: clean(source.url, 8192),
      path: clean(source.path, 4096),
      snippet: clean(source.snippet, 4096),
    }
    this.#citations ??= new Map(toTranscript(this.writer.log.entries()).citations.map((one) => [keyOf(one), one.index]))
    const known = this.#citations.get(keyOf(citation))
    if (known !== undefined) return known
    const index = this.#citations.size + 1
    this.#citations.set(keyOf(citation), index)
    this.writer.append({ type: 'citation', data: { index, ...citation } })
    return index
  }
}

function keyOf({ url, path, title }: Source): string {
  return url ?? path ?? title
}

function clean(text: string | undefined, length: number): string | undefined {
  return text === undefined ? undefined : wellFormed(cut(text, length))
}
