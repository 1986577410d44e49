import { type Attachment, type Question, wellFormed } from '@millrace/protocol'
import { attachmentFault, imageTypeOf, isImageType, NOT_TEXT } from '@millrace/protocol/files'
import { ChatError } from '../errors.ts'
import { IMAGE_TOKENS, tokensOfBytes } from './tokens.ts'

export type FileInfo = Question['attachments'][number]

export interface AttachedFile {
  info: FileInfo
  bytes: Buffer
}

export function isImage({ mediaType }: FileInfo): boolean {
  return isImageType(mediaType)
}

export function estimateFiles(files: FileInfo[]): number {
  return files.reduce((tokens, file) => tokens + (isImage(file) ? IMAGE_TOKENS : tokensOfBytes(file.size)), 0)
}

export function readAttachment(attachment: Attachment): AttachedFile {
  const name = wellFormed(attachment.name)
  const refuse = (reason: string) =>
    new ChatError('invalid_attachment', `The attachment ${JSON.stringify(name)} ${reason}.`)
  const bytes = decodeBase64(attachment.data)
  if (!bytes) throw refuse('is not base64')

  const mediaType = imageTypeOf(bytes) ?? (wellFormed(attachment.mediaType) || 'text/plain')
  const fault = attachmentFault(bytes, mediaType)
  // Plain words are often valid base64 too, of bytes that mean nothing.
  if (fault) throw refuse(fault === NOT_TEXT ? `${fault}, and send that in base64` : fault)
  return { info: { name, mediaType, size: bytes.length }, bytes }
}

/** Takes what `base64` and `FileReader` write. `Buffer.from` skips what it cannot read, which the length shows. */
function decodeBase64(data: string): Buffer | undefined {
  const base64 = data.replace(/^data:[^,]{0,300};base64,/, '')
  const bytes = Buffer.from(base64, 'base64')
  const isWhole = (text: string): boolean => bytes.length === Buffer.byteLength(text, 'base64')
  return isWhole(base64) || isWhole(base64.replace(/\s+/g, '')) ? bytes : undefined
}
