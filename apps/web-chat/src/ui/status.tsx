import type { Answer } from '@millrace/protocol/client'
import {
  type Conversation,
  describeConnection,
  describeFailure,
  type UserWait,
  waitForUser,
} from '@millrace/protocol/store'
import { useComputed } from '@preact/signals'
import { CircleAlert, LoaderCircle, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'

export function Banners({ conversation }: { conversation: Conversation }): VNode {
  const { connection, problems } = useStore()
  const link = describeConnection(connection.status.value)
  return (
    <>
      <div role="status">
        {link && (
          <p class="banner">
            <LoaderCircle class="spin" /> <span>{link}</span>
          </p>
        )}
      </div>
      <Alert message={problems.notice.value?.message} onDismiss={() => problems.dismiss()} />
      <Alert message={conversation.draft.value.problem} onDismiss={() => conversation.dismissProblem()} />
    </>
  )
}

function Alert({ message, onDismiss }: { message: string | undefined; onDismiss: () => void }): VNode | null {
  if (!message) return null
  return (
    <p class="banner problem" role="alert">
      <CircleAlert /> <span>{message}</span>
      <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
    </p>
  )
}

/** Tells a screen reader of an answer's turning points. Reading out each token would drown everything else. */
export function Announcer(): VNode {
  const store = useStore()
  const announcement = useComputed(() => {
    const { live, turns, busy, awaited } = store.conversation.value
    const wait = waitForUser(live.value)
    if (busy.value) return wait ? `A tool is ${WAITS[wait]}.` : 'Answering.'
    const last = turns.value.at(-1)?.answer
    return last?.answerId === awaited.value ? describeEnding(last) : ''
  })
  return (
    <div class="visually-hidden" aria-live="polite">
      {announcement.value}
    </div>
  )
}

export const WAITS: Record<UserWait, string> = {
  awaiting_approval: 'waiting for your approval',
  awaiting_sign_in: 'waiting for you to sign in',
}

function describeEnding({ error, reason }: Answer): string {
  if (error) return `The answer failed. ${describeFailure(error)}`
  return reason === 'cancelled' ? 'The answer was stopped.' : 'The answer is complete.'
}
