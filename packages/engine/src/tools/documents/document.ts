import { basename, extname } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { cut, wellFormed } from '@millrace/protocol'
import { decodeText } from '@millrace/protocol/files'
import { htmlOutline, markdownOutline, type Outline, type Section, textOutline } from './sections.ts'

const PASSAGE_LENGTH = 1200
const TITLE_LENGTH = 200
/** Where a long text is cut, best first. */
const BOUNDARIES = [/\n\n/g, /\n(?! )/g, /[.!?]\s|[。！？]/g, /\s/g]

const OUTLINERS = new Map<string, (text: string) => Outline>([
  ['.md', markdownOutline],
  ['.markdown', markdownOutline],
  ['.mdx', markdownOutline],
  ['.html', htmlOutline],
  ['.htm', htmlOutline],
  ['.txt', textOutline],
  ['.text', textOutline],
  ['.rst', textOutline],
  ['.adoc', textOutline],
])

export interface Passage {
  /** The headings above the passage, outermost first, without the document's title. */
  section: string
  text: string
}

export interface Document {
  title: string
  passages: Passage[]
}

export function isDocumentName(name: string): boolean {
  return OUTLINERS.has(extname(name).toLowerCase())
}

/** Throws, with the cause as its message, for bytes that would be indexed garbled. */
export function parseDocument(path: string, bytes: Uint8Array): Document {
  const extension = extname(path)
  const outline = (OUTLINERS.get(extension.toLowerCase()) ?? textOutline)(decode(bytes))
  const firstHeading = outline.sections[1]?.level === 1 ? outline.sections[1].heading : ''
  const title = oneLine(outline.title ?? '') || oneLine(firstHeading) || oneLine(basename(path, extension))
  return { title, passages: passagesOf(outline.sections, title) }
}

function decode(bytes: Uint8Array): string {
  const decoded = decodeText(bytes)
  if (decoded === undefined) throw new Error('it is not UTF-8 text; save it as UTF-8')
  const text = stripVTControlCharacters(decoded)
  const opening = text.slice(0, 4096)
  const controls = opening.match(/[^\P{Cc}\s]/gu)?.length ?? 0
  if (controls > Math.max(4, opening.length / 20)) {
    throw new Error('it is binary, or UTF-16 without a byte order mark; save it as UTF-8')
  }
  return trimLines(wellFormed(text))
}

function oneLine(heading: string): string {
  return cut(heading.trim(), TITLE_LENGTH).replace(/\s+/g, ' ').replace(/ #+$/, '')
}

function passagesOf(sections: Section[], title: string): Passage[] {
  const trail: string[] = []
  return sections.flatMap(({ level, heading, body }, index) => {
    trail.length = level
    trail[level] = oneLine(heading)
    const section = trail.filter((name) => name && name !== title).join(' > ')
    const hasSubsections = (sections[index + 1]?.level ?? 0) > level
    const text = tidy(body) || (hasSubsections ? '' : heading.trim())
    return split(text).map((piece) => ({ section, text: piece }))
  })
}

function trimLines(text: string): string {
  const lines = text.split(/\r\n?|\n/)
  return lines.map((line) => line.trimEnd()).join('\n')
}

function tidy(body: string): string {
  return trimLines(body)
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}

function split(text: string): string[] {
  const pieces: string[] = []
  for (let start = 0; start < text.length; ) {
    const window = cut(text.slice(start), PASSAGE_LENGTH)
    const length = start + window.length === text.length ? window.length : lastBoundary(window)
    pieces.push(window.slice(0, length).trim())
    start += length
  }
  return pieces.filter(Boolean)
}

function lastBoundary(window: string): number {
  for (const boundary of BOUNDARIES) {
    const last = [...window.matchAll(boundary)].at(-1)
    if (last && last.index > window.length / 3) return last.index + last[0].length
  }
  return window.length
}
