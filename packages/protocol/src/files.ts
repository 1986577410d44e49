/** The image types that providers take, by their first bytes. A provider refuses one whose stated type is wrong. */
const imageSignatures = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
}

export const MOST_ATTACHMENTS = 20

export function isImageType(mediaType: string): boolean {
  return Object.hasOwn(imageSignatures, mediaType)
}

export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = startOf(bytes, 12)
  return Object.entries(imageSignatures).find(([, signature]) => signature.test(start))?.[0]
}

/** Why a file cannot be attached, in words that follow its name, where that shows without reading it as a document. */
export function attachmentFault(bytes: Uint8Array, mediaType: string): string | undefined {
  const isOtherImage = !imageTypeOf(bytes) && /^image\/(?!svg)/i.test(mediaType) && startOf(bytes, 5) !== '%PDF-'
  return isOtherImage ? 'is not a PNG, JPEG, GIF or WebP image' : undefined
}

/** The text of a file that needs no reader, since it is plain text in Unicode. A small PDF or RTF can be all ASCII. */
export function textIn(bytes: Uint8Array): string | undefined {
  const text = /^(%PDF-|\{\\rtf)/.test(startOf(bytes, 5)) ? undefined : decodeUnicode(bytes)
  return text?.includes('\0') ? undefined : text
}

/** Reads UTF-8, or UTF-16 that has a byte order mark. Undefined for any other bytes. */
export function decodeUnicode(bytes: Uint8Array): string | undefined {
  const encoding = { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' }[startOf(bytes, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

function startOf(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length))
}
