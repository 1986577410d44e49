import { isWritten } from '@millrace/engine'
import { type Attachment, clientToolSchema, cut, wellFormed } from '@millrace/protocol'
import { MOST_ATTACHMENTS } from '@millrace/protocol/files'
import type { Problem } from '@millrace/service'
import { z } from 'zod'
import { refusal } from '../http/problems.ts'

export const MOST_MESSAGES = 10_000

export const storable = z.string().overwrite(wellFormed)
/** An id that a client chose. */
export const clientIdSchema = z.string().min(1).max(255).overwrite(wellFormed)
export const modelSchema = z.string().max(200).nullish().describe('One of `GET /v1/models`; absent takes the default')

/** A client's tool. What else its protocol says of it is ignored. */
export const toolSchema = z.object(clientToolSchema.shape)

/** A piece of a message, in whichever protocol it came. */
export type Part =
  | { text: string }
  | { url: string; name?: string | null | undefined }
  /** The type of a part that no model here can be given. */
  | { unsupported: string }

export interface Content {
  message: string
  attachments: Attachment[]
}

/** The types of part that hold text, in both of OpenAI's protocols. */
export const TEXT_PARTS = ['text', 'input_text', 'output_text', 'refusal']

function textOf(parts: Part[]): string {
  return wellFormed(parts.flatMap((part) => ('text' in part ? part.text : [])).join('\n'))
}

/** For a message that can hold only text. The model is told of each part that it does not get. */
export function retell(parts: Part[]): string {
  return textOf(parts.map((part) => ('text' in part ? part : { text: leftOut(part) })))
}

function leftOut(part: Exclude<Part, { text: string }>): string {
  if ('unsupported' in part) return `(A part of type ${JSON.stringify(cut(part.unsupported, 80))} is left out here.)`
  return `(${part.name ? `The file ${JSON.stringify(cut(part.name, 255))}` : 'A file'} is left out here.)`
}

/**
 * The client can send a new result again in another form. An earlier turn's comes with every request, so refusing that
 * would end the conversation for good.
 */
export function readResult(parts: Part[], field: string, isEarlier: boolean): string {
  if (isEarlier || parts.every((part) => 'text' in part)) return retell(parts)
  throw refusal('invalid_request', `${field}: a function's output may hold only text`, { param: field })
}

interface Spoken {
  role?: string | null | undefined
  name?: string | null | undefined
}

/**
 * Gives a function that opens a message's parts with its speaker's name, since most providers have no field for that.
 * The assistant is named only where there are several, because a model copies the form of its own messages.
 */
export function speakerNamer(messages: Spoken[]): (message: Spoken, parts: Part[]) => Part[] {
  const assistants = new Set(messages.flatMap(({ role, name }) => (role === 'assistant' && name) || []))
  return ({ role, name }, parts) => {
    if (!name || (role === 'assistant' && assistants.size < 2) || !isWritten(retell(parts))) return parts
    const [first, ...rest] = parts
    return first && 'text' in first ? [{ text: `${name}: ${first.text}` }, ...rest] : [{ text: `${name}:` }, ...parts]
  }
}

/** `field` names the message in a refusal. */
export function readContent(parts: Part[], field: string): Content {
  const refuse = (reason: string): Problem => refusal('invalid_request', `${field}: ${reason}`, { param: field })
  const attachments: Attachment[] = []
  for (const part of parts) {
    if ('text' in part) continue
    if ('unsupported' in part)
      throw refuse(`a part of type ${JSON.stringify(cut(part.unsupported, 80))} is not supported`)
    const [prefix, mediaType = ''] = /^data:([^;,]{0,255})[^,]{0,255};base64,/i.exec(part.url) ?? []
    if (!prefix) throw refuse('send each file as base64 in a data: URL, since no address is fetched')
    if (attachments.length === MOST_ATTACHMENTS) throw refuse(`may hold at most ${MOST_ATTACHMENTS} files`)
    const name = cut(part.name || `file-${attachments.length + 1}`, 255)
    attachments.push({ name, mediaType, data: part.url.slice(prefix.length) })
  }
  return { message: textOf(parts), attachments }
}

export function readQuestion(parts: Part[], field: string): Content {
  const content = readContent(parts, field)
  if (isWritten(content.message) || content.attachments.length > 0) return content
  throw refusal('invalid_request', `${field}: the question must not be blank`, { param: field })
}
