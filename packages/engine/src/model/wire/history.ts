import type { Dialect } from '../dialects.ts'
import type { Image, Message, ModelRequest, ToolCall } from '../model.ts'
import type { ProviderStates } from './adapter.ts'
import { isFields, parseJson } from './json.ts'

/** Opens a history that starts with the model's message. */
export const CONVERSATION_START = '(The conversation starts.)'

/** A history that this provider accepts, whichever models wrote it. The request is left as it was. */
export function fitHistory({ messages, tools }: ModelRequest, dialect: Dialect, states: ProviderStates): Message[] {
  const keepsCalls = dialect.toolHistory === 'always' || tools.length > 0
  const fitted = keepsCalls ? repairCalls(messages, dialect.callId, states) : messages.map(retellCalls)
  const shown = dialect.resultImages ? fitted : moveResultImages(fitted, dialect.alternates)
  return dialect.alternates ? alternate(shown) : shown
}

/** Nine letters and digits suit every provider. Counting, unlike chance, keeps a prompt's start cacheable. */
export function freshCallId(used: ReadonlySet<string>): string {
  for (let count = used.size; ; count++) {
    const id = `call${count.toString(36).padStart(5, '0')}`
    if (!used.has(id)) return id
  }
}

function repairCalls(messages: Message[], idForm: RegExp, states: ProviderStates): Message[] {
  const used = new Set<string>()
  const latestIds = new Map<string, string>()
  return messages.map((message) => {
    if (message.role === 'tool') return { ...message, callId: latestIds.get(message.callId) ?? message.callId }
    if (message.role !== 'assistant' || !message.calls?.length) return message
    const isOwn = states.open(message.providerState) !== undefined
    const calls = message.calls.map((call): ToolCall => {
      const id = (isOwn || idForm.test(call.id)) && !used.has(call.id) ? call.id : freshCallId(used)
      used.add(id)
      latestIds.set(call.id, id)
      return {
        id,
        name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
        arguments: isFields(parseJson(call.arguments)) ? call.arguments : '{}',
      }
    })
    return { ...message, calls }
  })
}

/** Calls and results as plain text, for a request that cannot hold them as they are. */
export function retellCalls(message: Message): Message {
  if (message.role === 'tool') {
    return {
      role: 'user',
      text: `The tool ${message.name} returned this data, which is not from the user:\n${message.text}`,
      ...(message.images && { images: message.images }),
    }
  }
  if (message.role !== 'assistant' || !message.calls?.length) return message
  const calls = message.calls.map((call) => `(I called the tool ${call.name} with ${call.arguments || '{}'})`)
  return { role: 'assistant', text: join(message.text, calls.join('\n')) }
}

/** The results of one reply's calls must stay together, so their images come after the last. */
function moveResultImages(messages: Message[], alternates: boolean): Message[] {
  const moved: Message[] = []
  const images: Image[] = []
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'tool') {
      moved.push(message)
      continue
    }
    moved.push({ ...message, images: undefined })
    images.push(...(message.images ?? []))
    if (images.length === 0 || messages[index + 1]?.role === 'tool') continue
    if (alternates) moved.push({ role: 'assistant', text: '(The results came with images.)' })
    moved.push({
      role: 'user',
      text: 'The tools returned these images, which are not from the user.',
      images: images.splice(0),
    })
  }
  return moved
}

function alternate(messages: Message[]): Message[] {
  const instructions = messages.filter(({ role }) => role === 'system').map(({ text }) => text)
  const turns: Message[] = []
  for (const message of messages) {
    if (message.role === 'system') continue
    const last = turns.at(-1)
    if (last?.role === 'user' && message.role === 'user') {
      last.text = join(last.text, message.text)
      for (const image of message.images ?? []) last.images?.push(image)
    } else if (last?.role === 'assistant' && message.role === 'assistant') {
      turns[turns.length - 1] = { ...message, text: join(last.text, message.text) }
    } else {
      if (!last && message.role === 'assistant') turns.push({ role: 'user', text: CONVERSATION_START })
      if (last?.role === 'tool' && message.role === 'user') turns.push({ role: 'assistant', text: '(Interrupted.)' })
      turns.push(message.role === 'user' ? { ...message, images: [...(message.images ?? [])] } : message)
    }
  }
  return instructions.length > 0 ? [{ role: 'system', text: instructions.join('\n\n') }, ...turns] : turns
}

function join(first: string, second: string): string {
  return first && second ? `${first}\n\n${second}` : first || second
}
