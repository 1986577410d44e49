import { isUtf8 } from 'node:buffer'
import iconv from 'iconv-lite'
import { chardet } from 'jschardet'
import { UnreadableFile } from './limits.ts'

/**
 * What Windows and Excel save text in, by the detector's name: the decoder's name, and how far it must lead. A few
 * accents fit many encodings about equally well, and then the commonest is the best guess.
 */
const ENCODINGS: Record<string, [label: string, handicap: number]> = {
  'utf-8': ['utf-8', 0],
  'utf-8-sig': ['utf-8', 0],
  'utf-16': ['utf-16', 0],
  'utf-16-le': ['utf-16le', 0],
  'utf-16-be': ['utf-16be', 0],
  cp1252: ['windows-1252', 0],
  cp932: ['shift_jis', 0.01],
  gb18030: ['gb18030', 0.04],
  cp949: ['euc-kr', 0.04],
  big5hkscs: ['big5', 0.06],
  cp874: ['windows-874', 0.03],
  // Excel's "CSV (Macintosh)" and "CSV (MS-DOS)".
  'mac-roman': ['macintosh', 0.02],
  'mac-cyrillic': ['x-mac-cyrillic', 0.04],
  cp850: ['cp850', 0.02],
  cp437: ['cp437', 0.025],
  cp852: ['cp852', 0.04],
  cp866: ['ibm866', 0.04],
  ...Object.fromEntries([0, 1, 3, 4, 5, 6, 7, 8].map((last) => [`cp125${last}`, [`windows-125${last}`, 0.025]])),
}
const DETECTION = { compatNames: false, ignoreThreshold: true }
/** A guess is trusted only with this many characters outside ASCII, and this lead over any other reading. */
const PROOF = { characters: 20, ratio: 1.1, gap: 0.05 }
const OTHER_ALPHABET = String.raw`[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}]`
/** What the wrong encoding makes of text, such as "crиme". */
const GARBLED = new RegExp(`[\x80-\x9f\ufffd]|[a-z]${OTHER_ALPHABET}|${OTHER_ALPHABET}[a-z]`, 'gu')
/** Only files for the Mac end their lines with a bare CR. */
const MAC_LEAD = 0.06
/** What one Latin encoding makes of another's accents and signs. */
const MISPLACED = new RegExp(
  [
    /[a-z][‚ƒ„†‡ˆ‰‹“”•˜›¡¢£¤¥¦§¨¬¯¶¸¿÷][a-z]|[a-z][‚ƒ‡ˆ‰]/u, // K”ln
    /[a-z][^\P{Lu}A-Z]|[A-Z][^\P{Lu}A-Z][a-z]/u, // cafÚ, MÅller
    /(?<![a-z])[œúś]\d|\dø/u, // œ5 for £5, 20øC
    /[\u2500-\u25a0][a-z]|[a-z][\u2500-\u25a0]/u, // Stra▀e
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
)
const SAMPLE_CHARACTERS = 20_000
const BYTES_FOR_A_STRAY_NUL = 6

/** The one place where a file that is not plainly in Unicode becomes text. Where it has to guess, it says so. */
export function decodeText(saved: Buffer): { text: string; warning?: string } {
  const bytes = withoutStrayNuls(saved)
  if (bytes !== saved && isUtf8(bytes)) return { text: new TextDecoder().decode(bytes) }
  const raw = bytes.toString('latin1')
  const declared = declaredEncoding(raw)
  if (declared) return { text: declared.decode(bytes) }
  const isFromMac = /^[^\n\0]*\r[^\n\0]/.test(raw)
  // The Mac's Cyrillic differs from that of Windows in little but its capitals, and MS-DOS ends no line as the Mac does.
  const unlikely = isFromMac ? /^cp(437|85.|866)$/ : /^mac-cyrillic$/
  const includeEncodings = Object.keys(ENCODINGS).filter((name) => !unlikely.test(name))
  const found = chardet.detectAll(bytes, { ...DETECTION, includeEncodings, maxBytes: bytes.length + 1 })
  // Encodings differ only in these.
  const sample = Buffer.from(wordsOutsideAscii(raw), 'latin1')
  const [best, ...others] = found
    .map(({ encoding, confidence }) => {
      const [label = 'utf-8', handicap = 0] = ENCODINGS[encoding ?? ''] ?? []
      const words = decode(sample, label)
      const telling = words.replace(/[\0-\x7f]/g, '').length
      const faults = (words.match(GARBLED)?.length ?? 0) + (words.match(MISPLACED)?.length ?? 0)
      const isGarbled = !label.startsWith('utf') && faults > telling / 10
      return {
        label,
        confidence,
        words,
        telling,
        isGarbled,
        score: confidence - handicap - Number(isGarbled) + (isFromMac && label.includes('mac') ? MAC_LEAD : 0),
      }
    })
    .sort((a, b) => b.score - a.score)
  // The detector's "utf-16" leaves the byte order to the mark.
  const label = raw.startsWith('\xfe\xff') ? 'utf-16be' : (best?.label ?? 'utf-8')
  const text = decode(bytes, label)
  // The detector also takes a log that is full of colour codes for binary.
  if (found[0]?.encoding === null && /[\0\ufffd]/.test(text)) {
    throw new UnreadableFile('unsupported', 'is neither text nor a PDF, Word, Excel, PowerPoint or OpenDocument file')
  }
  const isClear =
    label.startsWith('utf') ||
    sample.length === 0 ||
    (best !== undefined &&
      best.score > 0 &&
      !/[\x80-\x9f]/.test(best.words) &&
      best.telling >= PROOF.characters &&
      others.every(
        ({ words, confidence, isGarbled }) =>
          words === best.words || isGarbled || confidence * PROOF.ratio + PROOF.gap < best.confidence,
      ))
  if (isClear && !text.includes('\ufffd')) return { text }
  const fault = label.startsWith('utf')
    ? `is not valid ${label}`
    : `is not in Unicode, and its encoding was guessed to be ${label}`
  return { text, warning: `${fault}, so letters outside A to Z may be wrong. Save it as UTF-8` }
}

/** `TextDecoder` lacks the Latin code pages of MS-DOS. */
function decode(bytes: Buffer, label: string): string {
  return label.startsWith('cp') ? iconv.decode(bytes, label) : new TextDecoder(label).decode(bytes)
}

/**
 * The detector takes a few NULs in a short file for UTF-16 or for binary. Those two have a NUL every few bytes, or other
 * control codes as well.
 */
function withoutStrayNuls(bytes: Buffer): Buffer {
  if (!bytes.includes(0)) return bytes
  const raw = bytes.toString('latin1')
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  if (/^(\xff\xfe|\xfe\xff)|[\x01-\x08\x0e-\x19\x1c-\x1f]/.test(raw)) return bytes
  let gaps = 0
  const rest = raw.replace(/\0+/g, () => {
    gaps++
    return ''
  })
  return rest.length > gaps * BYTES_FOR_A_STRAY_NUL ? Buffer.from(rest, 'latin1') : bytes
}

/** Only a page's word for a legacy encoding counts, since these bytes have shown that they are not UTF-8. */
function declaredEncoding(raw: string): InstanceType<typeof TextDecoder> | undefined {
  const [, label] = /<meta[^>]+charset=["']?(?!utf)([\w-]+)/i.exec(raw.slice(0, 2048)) ?? []
  try {
    return label ? new TextDecoder(label) : undefined
  } catch {
    return undefined
  }
}

function wordsOutsideAscii(raw: string): string {
  let words = ''
  for (const [word] of raw.matchAll(/[A-Za-z]?[\x80-\xff][!-\xff]{0,200}/g)) {
    words += `${word} `
    if (words.length > SAMPLE_CHARACTERS) break
  }
  return words
}
