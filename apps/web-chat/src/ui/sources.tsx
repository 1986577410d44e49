import type { Citation } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { SafeLink } from '../markdown/links.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import { useChat } from './chat-context.ts'
import { Dialog } from './dialog.tsx'

export function SourceList({ citations }: { citations: Citation[] }): VNode {
  const { openSource } = useChat()
  return (
    <ul class="sources" aria-label="Sources">
      {citations.map((citation) => (
        <li key={citation.index}>
          <button
            type="button"
            onClick={() => {
              openSource.value = citation
            }}
          >
            <span class="citation">{citation.index}</span> <span>{citation.title}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}

export function SourceDialog(): VNode | null {
  const { openSource } = useChat()
  if (!openSource.value) return null
  const { title, url, path, snippet } = openSource.value
  const close = (): void => {
    openSource.value = undefined
  }
  return (
    <Dialog title={title} kind="from-right" onClose={close}>
      <p class="source-origin quiet">{url ? <SafeLink href={url}>{url}</SafeLink> : path}</p>
      {snippet ? <Markdown text={snippet} /> : <p class="quiet">This source came without a passage.</p>}
    </Dialog>
  )
}
