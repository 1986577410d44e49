import { ChevronLeft, ChevronRight } from 'lucide-preact'
import type { VNode } from 'preact'
import type { Conversation } from '../state/conversation.ts'
import { IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'

interface Props {
  conversation: Conversation
  of: 'question' | 'answer'
  /** For each version, an answer on its branch. */
  answerIds: (string | undefined)[]
  shown: number
}

/** Steps between the edits of a question, or between its answers. */
export function Versions({ conversation, of, answerIds, shown }: Props): VNode | null {
  const chat = useChat()
  if (answerIds.length < 2) return null
  function step(by: number): { 'aria-disabled': boolean; onClick: () => void } {
    const target = conversation.busy.value ? undefined : answerIds[shown + by]
    return { 'aria-disabled': !target, onClick: () => target && chat.attempt(conversation.switchBranch(target)) }
  }
  return (
    <span class="versions">
      <IconButton icon={ChevronLeft} label={`Previous ${of}`} {...step(-1)} />
      {shown + 1}/{answerIds.length}
      <IconButton icon={ChevronRight} label={`Next ${of}`} {...step(1)} />
    </span>
  )
}
