import type { Citation } from '@millrace/protocol/client'
import { type ComponentChildren, createContext, type VNode } from 'preact'
import { useContext } from 'preact/hooks'
import { tokenIn } from '../sign-in/link.ts'
import { useChat } from '../ui/chat-context.ts'
import { type Marks, splitAtMarks } from './citations.ts'

export const CitationsContext = createContext<Citation[]>([])

/** A link only if it is a whole web or mail address. Anything else is left as its text. */
export function SafeLink({ href, children }: { href: string; children: ComponentChildren }): VNode {
  const url = URL.parse(href)
  if (!url || !/^(https?|mailto):$/.test(url.protocol) || carriesToken(url)) return <>{children}</>
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
      {children}
    </a>
  )
}

/** Such a link would sign the reader in as someone else. */
function carriesToken({ hash }: URL): boolean {
  return tokenIn(hash) !== null
}

/** Text in which marks such as `[1]` open the answer's sources. */
export function withCitations(text: string): ComponentChildren {
  const parts = splitAtMarks(text)
  return parts.length === 1
    ? text
    : parts.map((part) => (typeof part === 'string' ? part : <CitationMarks {...part} />))
}

function CitationMarks({ raw, numbers, punctuation }: Marks): ComponentChildren {
  const { openSource } = useChat()
  const known = useContext(CitationsContext)
  const cited = numbers.map((number) => known.find(({ index }) => index === number))
  if (!cited.every((citation) => citation !== undefined)) return raw + punctuation
  const buttons = cited.map((citation) => (
    <button
      type="button"
      class="citation"
      title={citation.title}
      aria-label={`Source ${citation.index}: ${citation.title}`}
      onClick={() => {
        openSource.value = citation
      }}
    >
      {/* The brackets take no room, and keep a copied mark apart from a figure before it. */}
      <span class="bracket">[</span>
      {citation.index}
      <span class="bracket">]</span>
    </button>
  ))
  // Punctuation stays on the line of its mark.
  return (
    <>
      {buttons.slice(0, -1)}
      <span class="unbroken">
        {buttons.at(-1)}
        {punctuation}
      </span>
    </>
  )
}
