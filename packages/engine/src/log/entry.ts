import { type AnswerEvent, parseExactJson } from '@millrace/protocol'

/** A log holds the events that clients see, and between them entries that no client is sent. */
export type Entry =
  | AnswerEvent
  /** A new writer starts here. */
  | { type: 'epoch'; data: number }
  /** What one writer leaves for the next, or for a later prompt. */
  | { type: 'note'; data: object }
  /** Keeps the text before it from merging with the text after it. */
  | { type: 'boundary'; data: null }

export const BOUNDARY: Entry = { type: 'boundary', data: null }

export function isEvent(entry: Entry): entry is AnswerEvent {
  return entry.type !== 'note' && entry.type !== 'epoch' && entry.type !== 'boundary'
}

/** The text of an entry that can be split, or merged with its neighbours. */
export function textOf(entry: Entry): string | undefined {
  if (entry.type === 'text') return entry.data
  return entry.type === 'reasoning' ? entry.data.text : undefined
}

export function withText({ type }: Entry, text: string): Entry {
  return type === 'text' ? { type, data: text } : { type: 'reasoning', data: { text } }
}

/** Positions count characters of text, and one for any other entry, so merging never moves them. */
export function widthOf(entry: Entry): number {
  return textOf(entry)?.length ?? 1
}

export function mergeText(entries: Entry[]): Entry[] {
  const merged: Entry[] = []
  for (const entry of entries) pushMerged(merged, entry)
  return merged
}

export function pushMerged(entries: Entry[], entry: Entry): void {
  const last = entries.at(-1)
  const text = last?.type === entry.type ? textOf(entry) : undefined
  if (last && text !== undefined) entries[entries.length - 1] = withText(entry, textOf(last) + text)
  else entries.push(entry)
}

/** An entry as it is stored: a string for text, `null` for a boundary, else `[type, data]`. */
type Line = string | null | [Entry['type'], Entry['data']]

/** One line of JSON for each entry. */
export function serialize(entries: Entry[]): string {
  let lines = ''
  for (const { type, data } of entries)
    lines += `${JSON.stringify(type === 'text' || type === 'boundary' ? data : [type, data])}\n`
  return lines
}

export function deserialize(lines: string): Entry[] {
  const all = lines.trimEnd()
  const values: Line[] = all.includes('["tool",')
    ? all.split('\n').map(parseLine)
    : JSON.parse(`[${all.replaceAll('\n', ',')}]`)
  return values.map((value) => {
    if (value === null) return BOUNDARY
    return (typeof value === 'string' ? { type: 'text', data: value } : { type: value[0], data: value[1] }) as Entry
  })
}

/** Only a tool's arguments can hold a number that `JSON.parse` would round. */
function parseLine(line: string): Line {
  return line.startsWith('["tool",') && line.includes('"arguments":')
    ? (parseExactJson(line) as Line)
    : JSON.parse(line)
}
