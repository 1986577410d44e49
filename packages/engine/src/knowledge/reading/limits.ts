export const MB = 1024 * 1024

export interface ReadingLimits {
  fileBytes: number
  /** What the parts that are read from a zipped format may unpack to, together. Pictures are not read. */
  unpackedBytes: number
  /** The text of one file. */
  characters: number
  /** The reading process's resident memory. */
  memoryBytes: number
  /** Processor time, so that a busy machine fails no file: this much for each file, and more for each MB of it. */
  seconds: number
  secondsPerMb: number
}

export const READING_LIMITS: ReadingLimits = {
  fileBytes: 100 * MB,
  unpackedBytes: 256 * MB,
  characters: 30_000_000,
  memoryBytes: 1024 * MB,
  seconds: 10,
  secondsPerMb: 5,
}

export type UnreadableKind = 'unsupported' | 'old_format' | 'password' | 'no_text' | 'broken' | 'too_large'

/** The file itself is at fault, so reading it again would not help. `message` follows its name: "is damaged". */
export class UnreadableFile extends Error {
  override readonly name = 'UnreadableFile'
  readonly kind: UnreadableKind

  constructor(kind: UnreadableKind, reason: string, options?: ErrorOptions) {
    super(reason, options)
    this.kind = kind
  }
}

export function tooLarge(reason: string): UnreadableFile {
  return new UnreadableFile('too_large', `${reason}. Split it into smaller files`)
}

export function damaged(cause?: unknown): UnreadableFile {
  return new UnreadableFile('broken', 'is damaged or incomplete. Open it and save a new copy', { cause })
}

export function locked(): UnreadableFile {
  return new UnreadableFile('password', 'is protected by a password. Save a copy without one')
}

export function oldFormat(): UnreadableFile {
  return new UnreadableFile('old_format', 'is in an old or binary Office format. Save it as .docx, .xlsx, .pptx or PDF')
}

export function tooMuchText({ characters }: ReadingLimits): UnreadableFile {
  return tooLarge(`has more than ${characters.toLocaleString('en')} characters`)
}

export function onlyPictures(): UnreadableFile {
  return new UnreadableFile(
    'no_text',
    'has no text: it is empty, a scan or only pictures. Run text recognition (OCR) on a scan',
  )
}
