import type { ModelSink, ToolCall } from '../model.ts'
import { freshCallId } from './history.ts'
import { type Fields, fieldsOf, isFields, parseJson, textOf } from './json.ts'
import { limits, pastLimit } from './reply-reader.ts'

interface PartialCall extends ToolCall {
  index: unknown
  extra: object | null
}

/** Assembles tool calls from their deltas, in which the id, the index and the name may each be missing or repeated. */
export class CallCollector {
  readonly #calls: PartialCall[] = []
  readonly #sink: ModelSink | undefined

  /** `sink` is told of arguments as they arrive. */
  constructor(sink?: ModelSink) {
    this.#sink = sink
  }

  /** Gives the number of characters that the delta added. */
  add(delta: Fields): number {
    const { name, arguments: input } = fieldsOf(delta.function)
    const part: PartialCall = {
      id: textOf(delta.id),
      index: typeof delta.index === 'number' ? delta.index : undefined,
      name: textOf(name),
      arguments: isFields(input) ? JSON.stringify(input) : textOf(input),
      extra: isFields(delta.extra_content) ? delta.extra_content : null,
    }
    if (!part.id && !part.name && !part.arguments && !part.extra) return 0
    this.#sink?.calling(part.arguments)
    const size = part.arguments.length + (part.extra ? JSON.stringify(part.extra).length : 0)
    const call = this.#continuedBy(part)
    if (!call) {
      if (this.#calls.push(part) > limits.toolCalls) throw pastLimit('toolCalls')
      return size + part.id.length + part.name.length
    }
    call.id ||= part.id
    call.name ||= part.name
    call.extra ??= part.extra
    // Some servers send whole arguments a second time.
    if (part.arguments !== call.arguments || !isFields(parseJson(call.arguments))) call.arguments += part.arguments
    return size
  }

  calls(): ToolCall[] {
    const used = new Set<string>()
    return this.#calls.map((call) => {
      const id = call.id && !used.has(call.id) ? call.id : freshCallId(used)
      used.add(id)
      return { id, name: call.name, arguments: call.arguments }
    })
  }

  /** Each call's `extra_content`, if any has one. */
  extras(): (object | null)[] | undefined {
    return this.#calls.some(({ extra }) => extra) ? this.#calls.map(({ extra }) => extra) : undefined
  }

  #continuedBy(part: PartialCall): PartialCall | undefined {
    const latest = this.#calls.at(-1)
    const atIndex = part.index === undefined ? latest : this.#calls.findLast(({ index }) => index === part.index)
    if (part.id) {
      if (atIndex?.id === part.id || (atIndex?.id === '' && !part.name)) return atIndex
      // Some servers give parallel calls one id: a name at a new index starts a call.
      return part.name && !atIndex ? undefined : this.#calls.findLast(({ id }) => id === part.id)
    }
    if (!part.name) return atIndex ?? latest
    return atIndex && !startsAnother(atIndex, part) ? atIndex : undefined
  }
}

/** Gemini sends whole calls that may have neither an id nor an index of their own. */
function startsAnother(call: PartialCall, part: PartialCall): boolean {
  if (call.name && call.name !== part.name) return true
  return part.arguments.startsWith('{') && part.arguments.endsWith('}') && call.arguments.endsWith('}')
}
