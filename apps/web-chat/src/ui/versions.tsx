import type { Answer } from '@millrace/protocol/client'
import type { Conversation } from '@millrace/protocol/store'
import { ChevronLeft, ChevronRight } from 'lucide-preact'
import type { VNode } from 'preact'
import { IconButton } from './buttons.tsx'

interface Props {
  conversation: Conversation
  of: 'question' | 'answer'
  /** The answers of each version. */
  versions: Answer[][]
  shown: number
}

/** Steps between the edits of a question, or between its answers. */
export function Versions({ conversation, of, versions, shown }: Props): VNode | null {
  if (versions.length < 2) return null
  function step(by: number): { 'aria-disabled': boolean; onClick: () => void } {
    const answerIds = versions[shown + by]?.map(({ answerId }) => answerId)
    return {
      'aria-disabled': !answerIds || conversation.busy.value,
      onClick: () => answerIds && conversation.showVersion(answerIds),
    }
  }
  return (
    <span class="versions">
      <IconButton icon={ChevronLeft} label={`Previous ${of}`} {...step(-1)} />
      {shown + 1}/{versions.length}
      <IconButton icon={ChevronRight} label={`Next ${of}`} {...step(1)} />
    </span>
  )
}

/** Says where the later turns have gone, after an older one was edited or answered again. */
export function HiddenTurns({ conversation }: { conversation: Conversation }): VNode | null {
  const hidden = conversation.hiddenTurns.value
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
        onClick={() => conversation.showVersion([hidden.answerId])}
      >
        Show that version
      </button>
    </p>
  )
}
