import { cut, describeOmission, describeWaiting, TextJoiner, visibleJson } from '@millrace/protocol'
import type { AnswerEvent, Citation, DoneReason, Omission, ToolUpdate, Waiting } from '@millrace/protocol/client'
import { oneLine, printable } from './printable.ts'

const LONGEST_NOTE = 200

const endings: Record<DoneReason, string | undefined> = {
  stop: undefined,
  length: 'The answer reached its length limit.',
  filtered: 'The provider refused or filtered the answer.',
  tool_limit: 'The answer reached its limit of tool calls.',
  tool_calls: 'The answer ended in a call to a tool of the app that asked.',
  cancelled: 'Stopped.',
}

/** Shows one answer: its text on standard output, and all else on standard error. */
export class AnswerView {
  readonly #showsText: boolean
  readonly #statuses = new Map<string, ToolUpdate['status']>()
  readonly #citations: Citation[] = []
  readonly #joiner = new TextJoiner()
  #omitted: Omission[] = []
  #waiting: Waiting | undefined
  #isMidLine = false

  constructor(showsText: boolean) {
    this.#showsText = showsText
  }

  show(event: AnswerEvent): void {
    if (event.type === 'text' && this.#showsText) {
      process.stdout.write(printable(this.#joiner.push(event.data)))
      this.#isMidLine = !event.data.endsWith('\n')
    } else if (event.type === 'tool') {
      this.#showTool(event.data)
      this.#joiner.noteCall()
    } else if (event.type === 'metadata') {
      this.#omitted = event.data.omitted ?? this.#omitted
      const { waiting } = event.data
      if (waiting && waiting !== this.#waiting) this.note(describeWaiting(waiting))
      this.#waiting = waiting
    } else if (event.type === 'citation') {
      this.#citations.push(event.data)
    } else if (event.type === 'done' || event.type === 'error') {
      this.endLine()
      for (const { index, title, page, url, path } of this.#citations) {
        this.note(`[${index}] ${title}${page ? `, p. ${page}` : ''}${(url ?? path) ? ` (${url ?? path})` : ''}`)
      }
      for (const omission of this.#omitted) this.note(describeOmission(omission))
      const ending = event.type === 'error' ? `${event.data.message} (${event.data.code})` : endings[event.data.reason]
      if (ending) this.note(ending)
    }
  }

  note(text: string): void {
    // The break goes with the note, so that standard output holds the answer alone.
    if (this.#isMidLine && process.stdout.isTTY && process.stderr.isTTY) {
      process.stderr.write(this.#joiner.push('\n'))
      this.#isMidLine = false
    }
    process.stderr.write(`${oneLine(text)}\n`)
  }

  endLine(): void {
    if (this.#isMidLine) process.stdout.write('\n')
    this.#isMidLine = false
  }

  #showTool({ callId, name, status, arguments: input, result }: ToolUpdate): void {
    if (this.#statuses.get(callId) === status) return
    this.#statuses.set(callId, status)
    const detail = status === 'running' ? visibleJson(input ?? {}) : status === 'failed' ? result : ''
    this.note(`tool ${name}: ${status.replaceAll('_', ' ')} ${cut(detail ?? '', LONGEST_NOTE)}`.trimEnd())
  }
}
