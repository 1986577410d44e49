import { type Message, yieldIfBusy } from '@millrace/engine'
import type { Problem } from '@millrace/service'
import { type Part, readContent, readResult, retell, speakerNamer, TEXT_PARTS } from '../adapters/content.ts'
import type { Brought } from '../adapters/history.ts'
import { refusal } from '../http/problems.ts'
import type { Call } from '../http/route.ts'
import { answerIdOfItem } from './ids.ts'
import type { InputItem, ResponseRequest } from './schema.ts'
import { findResponse, readResponse, requireRoom } from './stored.ts'

type ModelMessage = Extract<Message, { role: 'assistant' }>

interface Place {
  /** Names the item in a refusal. */
  field: string
  /** Whether it comes before the last question. */
  isEarlier: boolean
}

export const NO_COMPACTION = 'compaction is not supported. Millrace leaves out the oldest turns that do not fit'

/** The request's own items. The first of them may be outputs for the calls that `previous` ends in. */
export async function readInput(call: Call<ResponseRequest>, previous: Brought[] = []): Promise<Brought[]> {
  const { input } = call.body
  const items = typeof input === 'string' ? [{ role: 'user' as const, content: input }] : input
  const last = previous.at(-1)
  const awaited = new Set(last?.role === 'assistant' ? last.calls?.map(({ id }) => id) : [])
  const messages: Brought[] = []
  const resolved = await resolveReferences(call, items)
  const named = speakerNamer(resolved)
  const questionIndex = resolved.findLastIndex(({ role }) => role === 'user')
  for (const [index, item] of resolved.entries()) {
    const place = { field: `input[${index}]`, isEarlier: index < questionIndex }
    addItem(messages, awaited, item, named(item, partsOf(item.content)), place)
  }
  return messages
}

/** Puts the stored item in the place of each reference. The AI SDK sends all of a model's earlier output that way. */
async function resolveReferences(call: Call, items: InputItem[]): Promise<InputItem[]> {
  const resolved: InputItem[] = []
  let known: InputItem[] = []
  let size = 0
  for (const [index, item] of items.entries()) {
    if (typeOf(item) !== 'item_reference') {
      resolved.push(item)
      continue
    }
    const isNamed = ({ id }: InputItem): boolean => id === item.id
    if (!known.some(isNamed)) {
      const stored = await findResponse(call, answerIdOfItem(item.id ?? ''))
      known = stored?.echo.store ? (await readResponse(call, stored)).items : []
      size += stored?.answer.bytes ?? 0
      await yieldIfBusy()
    }
    const found = known.find(isNamed)
    if (!found) throw refusal('not_found', `input[${index}]: there is no such stored item`, { param: 'input' })
    size += JSON.stringify(found).length
    requireRoom(call, size, 'input')
    resolved.push(found)
  }
  return resolved
}

/** `awaited` holds the ids of the calls that have no output yet. */
function addItem(
  messages: Brought[],
  awaited: Set<string>,
  item: InputItem,
  parts: Part[],
  { field, isEarlier }: Place,
): void {
  const refuse = (reason: string): Problem => refusal('invalid_request', `${field}: ${reason}`, { param: field })
  const { role, call_id: callId, name } = item
  switch (typeOf(item)) {
    case 'message':
      if (!role) throw refuse('needs a role')
      if (role === 'user') messages.push({ role, content: readContent(parts, field) })
      else if (role !== 'assistant') messages.push({ role: 'system', text: retell(parts) })
      else {
        const message = openMessage(messages)
        message.text += (message.text && '\n\n') + retell(parts)
      }
      return
    case 'function_call':
      if (!callId || !name) throw refuse('needs a call_id and a name')
      awaited.add(callId)
      openMessage(messages).calls.push({ id: callId, name, arguments: item.arguments ?? '' })
      return
    case 'function_call_output':
      if (!callId || !awaited.delete(callId)) throw refuse('its call_id names no function call that awaits its output')
      messages.push({ role: 'tool', callId, text: readResult(partsOf(item.output), field, isEarlier) })
      return
    case 'reasoning':
      // What a provider needs of it is kept with the stored answer.
      return
    case 'compaction':
      throw refuse(NO_COMPACTION)
    default:
      throw refuse(`an item of type ${JSON.stringify(item.type?.slice(0, 80))} is not supported`)
  }
}

/** The text and the calls that follow each other are one message of the model's. */
function openMessage(messages: Brought[]): ModelMessage & Required<Pick<ModelMessage, 'calls'>> {
  const last = messages.at(-1)
  const message: ModelMessage = last?.role === 'assistant' ? last : { role: 'assistant', text: '' }
  if (message !== last) messages.push(message)
  return Object.assign(message, { calls: message.calls ?? [] })
}

/** Both a message and a reference may leave their type out. */
function typeOf({ type, role, id }: InputItem): string {
  return type ?? (id && !role ? 'item_reference' : 'message')
}

function partsOf(content: InputItem['content']): Part[] {
  if (!Array.isArray(content)) return [{ text: content ?? '' }]
  return content.map(({ type, text, refusal, image_url: image, filename, file_data: data }) => {
    if (TEXT_PARTS.includes(type)) return { text: text || refusal || '' }
    if (type === 'input_image') return { url: image ?? '' }
    if (type !== 'input_file') return { unsupported: type }
    // The specification has bare base64 here, and OpenAI's examples a data: URL.
    return { url: !data || data.includes(':') ? (data ?? '') : `data:;base64,${data}`, name: filename }
  })
}
