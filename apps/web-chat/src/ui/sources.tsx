import type { Answer, Citation } from '@millrace/protocol/client'
import { FileSearch } from 'lucide-preact'
import type { VNode } from 'preact'
import { citedIn } from '../markdown/citations.ts'
import { SafeLink } from '../markdown/links.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import { useChat } from './chat-context.ts'
import { Dialog } from './dialog.tsx'
import { Fold } from './fold.tsx'

/** What the answer cites. What a search only found is folded away, since the answer does not rest on it. */
export function Sources({ answer }: { answer: Answer }): VNode {
  const cited = citedIn(answer)
  const others = answer.citations.filter((citation) => !cited.includes(citation))
  const summary = (
    <>
      <FileSearch /> <span>{others.length} found and not cited</span>
    </>
  )
  return (
    <>
      {cited.length > 0 && <SourceList label="Sources" citations={cited} />}
      {others.length > 0 && (
        <Fold summary={summary}>
          <SourceList label="Found and not cited" citations={others} />
        </Fold>
      )}
    </>
  )
}

function SourceList({ label, citations }: { label: string; citations: Citation[] }): VNode {
  const { openSource } = useChat()
  return (
    <ul class="sources" aria-label={label}>
      {citations.map((citation) => (
        <li key={citation.index}>
          <button
            type="button"
            onClick={() => {
              openSource.value = citation
            }}
          >
            <span class="citation">{citation.index}</span> <span dir="auto">{citation.title}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}

export function SourceDialog(): VNode | null {
  const { openSource } = useChat()
  if (!openSource.value) return null
  const { title, url, path } = openSource.value
  const close = (): void => {
    openSource.value = undefined
  }
  return (
    <Dialog title={title} kind="from-right" onClose={close}>
      <p class="source-origin quiet">{url ? <SafeLink href={url}>{url}</SafeLink> : path}</p>
      <Passage {...openSource.value} />
    </Dialog>
  )
}

function Passage({ snippet, path = '' }: Citation): VNode {
  if (!snippet) return <p class="quiet">This source came without a passage.</p>
  return /\.(md|mdx|markdown)$/i.test(path) ? <Markdown text={snippet} /> : <p class="passage">{snippet}</p>
}
