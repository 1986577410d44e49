import type { Answer } from '@millrace/protocol/client'
import { citedIn } from '../markdown/citations.ts'

/** Mail and office programs paste `html`, and all others `text`. */
export interface Copied {
  text: string
  html?: string
}

export async function copy({ text, html }: Copied): Promise<void> {
  if (!navigator.clipboard) throw new Error('Browsers let a page copy only over HTTPS. Select the text instead.')
  if (!html) return navigator.clipboard.writeText(text)
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text, 'text/html': html })])
}

/** The answer's Markdown and its rendered form, each followed by the sources that it cites. */
export function answerToCopy(answer: Answer, element: Element | null): Copied {
  const { text, tools } = answer
  const parts = [...tools, undefined].map((call, index) => text.slice(tools[index - 1]?.textOffset, call?.textOffset))
  const cited = citedIn(answer).map(({ index, title, url, path }) =>
    [`[${index}] ${title}`, url ?? path].filter(Boolean).join(', '),
  )
  const sources = cited.length > 0 ? ['Sources:', ...cited] : []
  const paragraphs = [...parts.map((part) => part.replace(/^\n+|\n+$/g, '')), sources.join('\n')]
  const rendered = [...(element?.querySelectorAll(':scope > .markdown') ?? [])]
  const sourceLines = sources.map((textContent) => Object.assign(document.createElement('div'), { textContent }))
  return { text: paragraphs.filter(Boolean).join('\n\n'), html: [...rendered, ...sourceLines].map(htmlOf).join('') }
}

/** Its text has a tab between cells, which is what spreadsheets take. */
export function tableToCopy(table: HTMLTableElement): Copied {
  const rows = [...withoutControls(table).rows].map(({ cells }) =>
    [...cells].map(({ textContent }) => textContent.replace(/\s+/g, ' ')).join('\t'),
  )
  return { text: rows.join('\n'), html: htmlOf(table) }
}

function htmlOf(element: Element): string {
  return withoutControls(element).outerHTML
}

function withoutControls<Kind extends Element>(element: Kind): Kind {
  const clone = element.cloneNode(true) as Kind
  for (const control of clone.querySelectorAll('.code-header, .icon-button, svg')) control.remove()
  for (const mark of clone.querySelectorAll('button')) mark.replaceWith(mark.textContent)
  // The space is for readers of the text alone.
  for (const lineBreak of clone.querySelectorAll('br')) lineBreak.before(' ')
  return clone
}
