import type { Citation } from '@millrace/protocol/client'
import { type ComponentChildren, createContext, type VNode } from 'preact'
import { useContext } from 'preact/hooks'
import { tokenIn } from '../sign-in/link.ts'
import { useChat } from '../ui/chat-context.ts'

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

/** Text in which `[1]` and `[1, 2]` open the answer's sources. */
export function withCitations(text: string): ComponentChildren {
  if (!text.includes('[')) return text
  const parts = text.split(/(\[\d{1,4}(?:, ?\d{1,4}){0,20}\][.,;:!?)]?)/)
  return parts.map((part, index) => (index % 2 ? <CitationMarks mark={part} /> : part))
}

function CitationMarks({ mark }: { mark: string }): ComponentChildren {
  const { openSource } = useChat()
  const known = useContext(CitationsContext)
  const cited = mark.match(/\d+/g)?.map((number) => known.find(({ index }) => index === Number(number)))
  if (!cited?.every((citation) => citation !== undefined)) return mark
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
      {citation.index}
    </button>
  ))
  // Punctuation stays on the line of its mark.
  return (
    <span class="unbroken">
      {buttons}
      {mark.split(']')[1]}
    </span>
  )
}
