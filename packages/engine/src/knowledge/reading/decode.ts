import { chardet } from 'jschardet'
import { UnreadableFile } from './limits.ts'

/**
 * What Windows and Excel save text in, by the detector's name: `TextDecoder`'s name, and how much a match counts. A few
 * accents fit many encodings about equally well, so the rarer ones must lead clearly.
 */
const ENCODINGS: Record<string, [label: string, weight: number]> = {
  'utf-8': ['utf-8', 1],
  'utf-8-sig': ['utf-8', 1],
  'utf-16': ['utf-16', 1],
  'utf-16-le': ['utf-16le', 1],
  'utf-16-be': ['utf-16be', 1],
  cp1252: ['windows-1252', 1],
  cp932: ['shift_jis', 1],
  gb18030: ['gb18030', 0.5],
  cp949: ['euc-kr', 0.5],
  big5hkscs: ['big5', 0.25],
  cp1250: ['windows-1250', 0.4],
  cp1251: ['windows-1251', 0.4],
  cp1253: ['windows-1253', 0.4],
  cp1255: ['windows-1255', 0.4],
  cp1256: ['windows-1256', 0.4],
}
const DETECTION = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, ignoreThreshold: true }

/** The one place where a file of unknown encoding becomes text. */
export function decodeText(bytes: Uint8Array): string {
  const [best] = chardet
    .detectAll(bytes, { ...DETECTION, maxBytes: bytes.length + 1 })
    .map(({ encoding, confidence }) => {
      const [label, weight = 1] = ENCODINGS[encoding ?? ''] ?? []
      return { label, isBinary: encoding === null, score: confidence * weight }
    })
    .sort((a, b) => b.score - a.score)
  // The detector's "utf-16" leaves the byte order to the mark.
  const text = new TextDecoder(bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : best?.label).decode(bytes)
  // The detector also takes a log that is full of colour codes for binary.
  if (best?.isBinary && (text.includes('\0') || text.includes('\ufffd'))) {
    throw new UnreadableFile('unsupported', 'is neither text nor a PDF, Word, Excel, PowerPoint or OpenDocument file')
  }
  return text
}
