import { chardet } from 'jschardet'
import { UnreadableFile } from './limits.ts'

/** What Windows and Excel save text in: the detector's name for each, and `TextDecoder`'s. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'utf-16': 'utf-16',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
}

/** The one place where a file's bytes become text. */
export function decodeText(bytes: Uint8Array): string {
  const options = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: bytes.length + 1 }
  const { encoding } = chardet.detect(bytes, options)
  // The detector's "utf-16" leaves the byte order to the mark.
  const text = new TextDecoder(bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : ENCODINGS[encoding ?? '']).decode(
    bytes,
  )
  if (text.includes('\0') || (encoding === null && text.includes('\ufffd'))) {
    throw new UnreadableFile('unsupported', 'is neither text nor a PDF, Word, Excel, PowerPoint or OpenDocument file')
  }
  return text
}
