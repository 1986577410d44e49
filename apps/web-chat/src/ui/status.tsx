import type { Answer } from '@millrace/protocol/client'
import { useComputed } from '@preact/signals'
import { CircleAlert, LoaderCircle, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'

export function Banners(): VNode {
  const { link, notice } = useChat()
  const dismiss = (): void => {
    notice.value = ''
  }
  return (
    <>
      <div role="status">
        {link.lost.value && (
          <p class="banner">
            <LoaderCircle class="spin" /> <span>Connection lost. Reconnecting…</span>
          </p>
        )}
      </div>
      {notice.value && (
        <p class="banner problem" role="alert">
          <CircleAlert /> <span>{notice.value}</span>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </>
  )
}

/** Tells a screen reader of an answer's turning points. Reading out each token would drown everything else. */
export function Announcer(): VNode {
  const chat = useChat()
  const announcement = useComputed(() => {
    const { follower, turns, busy, awaited } = chat.conversation.value
    const live = follower.answer.value?.answerId === awaited.value ? follower.answer.value : undefined
    if (busy.value) return live?.tools.some(({ status }) => status === 'awaiting_approval') ? APPROVAL : 'Answering.'
    const last = turns.value.at(-1)?.answer
    return last?.answerId === awaited.value ? describeEnding(last) : ''
  })
  return (
    <div class="visually-hidden" aria-live="polite">
      {announcement.value}
    </div>
  )
}

const APPROVAL = 'A tool is waiting for your approval.'

function describeEnding({ error, reason }: Answer): string {
  if (error) return `The answer failed. ${error.message}`
  return reason === 'cancelled' ? 'The answer was stopped.' : 'The answer is complete.'
}
