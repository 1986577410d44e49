import { isDeepStrictEqual } from 'node:util'
import { cut, parseExactJson, wellFormed } from '@millrace/protocol'
import { imageTypeOf } from '@millrace/protocol/files'
import type { CallToolResult, ContentBlock, ResourceLink } from '@modelcontextprotocol/client'
import type { ResultImage, ToolContext, ToolResult } from '../tool.ts'
import { unsealData } from './seal.ts'

const MAX_IMAGES = 8
/** In base64. It is Anthropic's limit, and the lowest. */
const MAX_IMAGE_LENGTH = 5 * 1024 * 1024
const MAX_LINKS = 50
const MAX_URI_LENGTH = 2048
const TITLE_LENGTH = 200
const SNIPPET_LENGTH = 1000
/** Room for a citation's number, its brackets and a line break. */
const NUMBER_LENGTH = 10

/** A tool's result as text and images for the model. Links follow the text, and keep their place when that is cut. */
export function renderResult(result: CallToolResult, maxLength: number, context: ToolContext): ToolResult {
  const links = result.content.filter((block) => block.type === 'resource_link')
  const sources = citeLinks(links, maxLength / 2, context)
  const room = maxLength - sources.length - 2
  const data = dataOf(result)
  const images: ResultImage[] = []
  const texts = result.content.flatMap((block) => takeImage(block, images) ?? textOf(block))
  // Neither the words nor the data can crowd the other out of its half of the room.
  const words = limited(texts.join('\n'), Math.max(Math.floor(room / 2), room - data.length))
  const text = [words, limited(data, room - words.length), sources].filter(Boolean).join('\n')
  return {
    ok: !result.isError,
    text: text.trim() === '' ? 'The tool returned nothing.' : text,
    ...(images.length > 0 && { images }),
  }
}

export function limited(text: string, maxLength: number, noun = 'result'): string {
  if (text.length <= maxLength) return wellFormed(text)
  const note = `\n[Truncated: the whole ${noun} has ${text.length} characters.]`
  return wellFormed(cut(text, maxLength - note.length)) + note
}

/** The structured data as JSON, or nothing where a text already says the same, as the specification advises it to. */
function dataOf(result: CallToolResult): string {
  const json = unsealData(result)
  if (json === undefined) return ''
  const data = parseExactJson(json)
  const isRepeat = result.content.some((block) => block.type === 'text' && says(block.text, data))
  return isRepeat ? '' : json
}

function says(text: string, data: unknown): boolean {
  // Server libraries wrap a plain text in one of these, since structured data had to be an object.
  if (isDeepStrictEqual(data, { result: text }) || isDeepStrictEqual(data, { content: text })) return true
  try {
    return isDeepStrictEqual(parseExactJson(text), data)
  } catch {
    return false
  }
}

/** Adds a block's image to `images`, and gives the text that stands in its place. Undefined if it holds none that providers take. */
function takeImage(block: ContentBlock, images: ResultImage[]): string | undefined {
  const data =
    block.type === 'image'
      ? block.data
      : block.type === 'resource' && 'blob' in block.resource
        ? block.resource.blob
        : ''
  const bytes = Buffer.from(data, 'base64')
  // By its bytes, since a provider refuses an image whose stated type is wrong.
  const mediaType = imageTypeOf(bytes)
  if (!mediaType) return undefined
  const base64 = bytes.toString('base64')
  if (base64.length > MAX_IMAGE_LENGTH) return `[Left out: an image of ${bytes.length} bytes, which is too large]`
  if (images.length === MAX_IMAGES) return `[Left out: an image, since a result may have ${MAX_IMAGES}]`
  return `[Image ${images.push({ mediaType, base64 })}]`
}

function textOf(block: ContentBlock): string[] {
  if (block.type === 'text') return [block.text]
  if (block.type === 'resource_link') return []
  if (block.type !== 'resource') return [`[Left out: ${block.type} of type ${block.mimeType}]`]
  const { resource } = block
  return ['text' in resource ? `${resource.uri}:\n${resource.text}` : `[Left out: binary resource ${resource.uri}]`]
}

/** Only links that the model is shown become citations. */
function citeLinks(links: ResourceLink[], maxLength: number, context: ToolContext): string {
  const lines: string[] = []
  let room = maxLength
  for (const link of links.slice(0, MAX_LINKS)) {
    const uri = wellFormed(link.uri)
    const title = wellFormed(cut(link.title || link.name || uri, TITLE_LENGTH))
    const snippet = link.description && wellFormed(cut(link.description, SNIPPET_LENGTH))
    const line = `${title} (${uri})${snippet ? `: ${snippet}` : ''}`.replace(/\s+/g, ' ')
    if (uri.length > MAX_URI_LENGTH || line.length + NUMBER_LENGTH > room) continue
    room -= line.length + NUMBER_LENGTH
    // Clients open a citation's `url`, so any other scheme, such as `javascript:`, is given as a mere `path`.
    const place = /^https?:\/\//i.test(uri) ? { url: uri } : { path: uri.includes(':') ? uri : `resource:${uri}` }
    lines.push(`[${context.cite({ title, ...place, ...(snippet && { snippet }) })}] ${line}`)
  }
  if (lines.length < links.length) lines.push(`[Left out: ${links.length - lines.length} more links]`)
  return lines.join('\n')
}
