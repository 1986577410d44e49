import type { Answer, Citation } from '@millrace/protocol/client'
import { FileSearch } from 'lucide-preact'
import type { VNode } from 'preact'
import { citedIn } from '../markdown/citations.ts'
import { useChat } from './chat-context.ts'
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

/** Several passages of one document differ by their page or their section. */
function nameSource({ title, section, page }: Citation): string {
  const place = page ? `p. ${page}` : section?.split(' > ').at(-1)
  return place && place !== title ? `${title} · ${place}` : title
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
            <span class="citation">{citation.index}</span> <span dir="auto">{nameSource(citation)}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}
