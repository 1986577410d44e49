import { type Attachment, type Question, wellFormed } from '@millrace/protocol'
import { refusal } from '../refusals.ts'
import { IMAGE_TOKENS, tokensOfBytes } from './tokens.ts'

export type FileInfo = Question['attachments'][number]

export interface AttachedFile {
  info: FileInfo
  bytes: Buffer
}

/** The image types that providers take, by their first bytes. A provider refuses one whose stated type is wrong. */
const imageSignatures = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
}

export function isImage({ mediaType }: FileInfo): boolean {
  return Object.hasOwn(imageSignatures, mediaType)
}

export function estimateFiles(files: FileInfo[]): number {
  return files.reduce((tokens, file) => tokens + (isImage(file) ? IMAGE_TOKENS : tokensOfBytes(file.size)), 0)
}

export function readAttachment(attachment: Attachment): AttachedFile {
  const name = wellFormed(attachment.name)
  const refuse = (reason: string) => refusal('invalid_attachment', `The attachment ${JSON.stringify(name)} ${reason}.`)
  const bytes = decodeBase64(attachment.data)
  if (!bytes) throw refuse('is not base64')

  const start = bytes.toString('latin1', 0, 12)
  const imageType = Object.entries(imageSignatures).find(([, signature]) => signature.test(start))?.[0]
  if (imageType) return { info: { name, mediaType: imageType, size: bytes.length }, bytes }

  const mediaType = wellFormed(attachment.mediaType) || 'text/plain'
  if (/^image\/(?!svg)/i.test(mediaType)) throw refuse('is not a PNG, JPEG, GIF or WebP image')
  if (start.startsWith('%PDF-')) throw refuse('is a PDF. Attach images or text files')
  if (decodeFile(bytes) === undefined) throw refuse('is neither an image nor text in UTF-8 or UTF-16')
  return { info: { name, mediaType, size: bytes.length }, bytes }
}

/** Takes what `base64` and `FileReader` write. `Buffer.from` skips what it cannot read, which the length shows. */
function decodeBase64(data: string): Buffer | undefined {
  const base64 = data.replace(/^data:[^,]{0,300};base64,/, '')
  const bytes = Buffer.from(base64, 'base64')
  const isWhole = (text: string): boolean => bytes.length === Buffer.byteLength(text, 'base64')
  return isWhole(base64) || isWhole(base64.replace(/\s+/g, '')) ? bytes : undefined
}

export function decodeFile(bytes: Buffer): string | undefined {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes)
    return text.includes('\0') ? undefined : text
  } catch {
    return undefined
  }
}
