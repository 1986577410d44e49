import { ChevronLeft, ChevronRight } from 'lucide-preact'
import type { VNode } from 'preact'
import { hiddenTurns } from '../state/branches.ts'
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

/** Says where the later turns have gone, after an older one was edited or answered again. */
export function HiddenTurns({ conversation }: { conversation: Conversation }): VNode | null {
  const chat = useChat()
  const [session, last] = [conversation.session.value, conversation.turns.value.at(-1)]
  const hidden = session && last && hiddenTurns(session, last)
  if (!hidden) return null
  return (
    <p class="banner hidden-turns">
      <span>
        {hidden.count === 1 ? '1 later turn is' : `${hidden.count} later turns are`} kept with another version.
      </span>
      <button
        type="button"
        class="button"
        disabled={conversation.busy.value}
        onClick={() => chat.attempt(conversation.switchBranch(hidden.answerId))}
      >
        Show that version
      </button>
    </p>
  )
}
