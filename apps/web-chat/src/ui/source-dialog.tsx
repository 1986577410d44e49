import type { Citation, PassagePage } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { SafeLink } from '../markdown/links.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import { useChat, useStore } from './chat-context.ts'
import { Dialog } from './dialog.tsx'
import { download } from './download.ts'
import { Loaded, useLoading } from './loaded.tsx'

type Place = NonNullable<Citation['document']>

const PASSAGES_AT_ONCE = 12
const PASSAGES_BEFORE = 3

export function SourceDialog(): VNode | null {
  const { openSource } = useChat()
  const close = (): void => {
    openSource.value = undefined
  }
  return openSource.value ? <Source citation={openSource.value} onClose={close} /> : null
}

function Source({ citation, onClose }: { citation: Citation; onClose: () => void }): VNode {
  const { client } = useStore()
  const [problem, setProblem] = useState('')
  const [inDocument, setInDocument] = useState(false)
  const { title, url, path = '', section, page, snippet, document } = citation
  const isPdf = /\.pdf$/i.test(path)

  async function openOriginal({ collection, path }: Place): Promise<void> {
    setProblem('')
    // A browser opens a tab only during the click.
    const tab = isPdf ? open() : null
    try {
      const file = await client.getDocument(collection, path)
      // Any other kind of file could run as a page of this origin.
      if (tab && file.type === 'application/pdf')
        return tab.location.replace(`${URL.createObjectURL(file)}#page=${page ?? 1}`)
      download(file, path.replace(/.*\//, ''))
    } catch (error) {
      setProblem(`The document could not be opened. ${describeError(error)}`)
    }
    tab?.close()
  }

  return (
    <Dialog title={title} kind="from-right" problem={problem} onClose={onClose}>
      <div class="source-origin">
        <p class="quiet" dir="auto">
          {url ? <SafeLink href={url}>{url}</SafeLink> : path}
          {page && ` · ${namePage(path, page)}`}
          {section && section !== title && ` · ${section}`}
        </p>
        {document && (
          <div class="button-row">
            <button type="button" class="button" onClick={() => setInDocument(!inDocument)}>
              {inDocument ? 'Passage only' : 'Show in context'}
            </button>
            <button type="button" class="button" onClick={() => openOriginal(document)}>
              {isPdf ? `Open at page ${page ?? 1}` : 'Download'}
            </button>
          </div>
        )}
      </div>
      {!snippet && <p class="quiet">This source came without a passage.</p>}
      {snippet && document && inDocument ? (
        <Surroundings place={document} snippet={snippet} />
      ) : (
        snippet && <Passage path={path} text={snippet} />
      )}
    </Dialog>
  )
}

function namePage(path: string, page: number): string {
  if (/\.(ppt[xm]|odp)$/i.test(path)) return `slide ${page}`
  return /\.(xls[xm]|ods)$/i.test(path) ? `sheet ${page}` : `page ${page}`
}

function Passage({ path, text }: { path: string; text: string }): VNode {
  return /\.(md|mdx|markdown)$/i.test(path) ? <Markdown text={text} /> : <p class="passage">{text}</p>
}

/** The document as it is now, a stretch at a time, starting just before the cited passage. */
function Surroundings({ place: { collection, path, passage }, snippet }: { place: Place; snippet: string }): VNode {
  const { client } = useStore()
  const start = Math.max(0, passage - PASSAGES_BEFORE)
  const [from, setFrom] = useState(start)
  const stretch = useLoading(
    (signal) => client.getPassages(collection, path, { from, limit: PASSAGES_AT_ONCE }, { signal }),
    [collection, path, from],
  )
  const isCited = ({ text }: PassagePage['passages'][number]): boolean => text.startsWith(snippet)
  const end = from + PASSAGES_AT_ONCE
  return (
    <Loaded from={stretch}>
      {({ passages, total }) => (
        <>
          {from === start && !passages.some(isCited) && (
            <p class="banner">The document has changed since it was cited. This is what it says now.</p>
          )}
          {from > 0 && (
            <button type="button" class="button" onClick={() => setFrom(Math.max(0, from - PASSAGES_AT_ONCE))}>
              Earlier
            </button>
          )}
          {passages.map((one, index) => (
            <div key={one.passage} class="stretch" aria-current={isCited(one)} ref={isCited(one) ? reveal : null}>
              {headingOf(path, one) !== headingOf(path, passages[index - 1]) && (
                <h3 dir="auto">{headingOf(path, one)}</h3>
              )}
              <Passage path={path} text={one.text} />
            </div>
          ))}
          {end < total && (
            <button type="button" class="button" onClick={() => setFrom(end)}>
              Later
            </button>
          )}
        </>
      )}
    </Loaded>
  )
}

function headingOf(
  path: string,
  { section, page }: { section?: string | undefined; page?: number | undefined } = {},
): string {
  return [section, page && namePage(path, page)].filter(Boolean).join(' · ')
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}
