import type { AnswerEvent, Change } from './events.ts'

export const HEARTBEAT = ':\n\n'

export function encodeRetry(milliseconds: number): string {
  return `retry: ${milliseconds}\n\n`
}

/**
 * One SSE event. No text can forge a field, since every line of it is written behind `data: `.
 * Text arrives unchanged if it came through `TextCleaner`.
 */
export function encodeEvent(event: AnswerEvent | Change, id?: string): string {
  const idLine = id === undefined ? '' : `id: ${id}\n`
  return event.type === 'text'
    ? `${idLine}data: ${event.data.replace(/\r\n?|\n/g, '\ndata: ')}\n\n`
    : `${idLine}event: ${event.type}\ndata: ${JSON.stringify(event.data)}\n\n`
}
