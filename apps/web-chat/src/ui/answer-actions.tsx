import type { Answer, Usage } from '@millrace/protocol/client'
import type { Conversation, Turn } from '@millrace/protocol/store'
import { RefreshCw, ThumbsDown, ThumbsUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CopyButton, IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { answerToCopy } from './clipboard.ts'
import { Confirm } from './dialog.tsx'
import { formatCost, formatCount } from './format.ts'
import { TextPrompt } from './text-prompt.tsx'
import { Versions } from './versions.tsx'

type Rating = 'up' | 'down'

const SHARING = 'A rating shares this question and its answer, with your user id and any comment, with administrators.'

export function AnswerActions({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const store = useStore()
  const { question, answer } = turn
  // The answer itself, since another version may take this place while the dialog is open.
  const [commented, setCommented] = useState<Answer>()
  const [unshared, setUnshared] = useState<{ answer: Answer; rating: Rating }>()
  const rating = answer.feedback?.rating

  async function rate(answer: Answer, rating: Rating | null): Promise<void> {
    if (rating && !store.drafts.get('', 'sharesRatings')) return setUnshared({ answer, rating })
    const isRated = answer.feedback?.rating === rating || (await store.attempt(conversation.rate(answer, { rating })))
    if (isRated && rating === 'down') setCommented(answer)
  }

  return (
    <div class="actions">
      <Versions
        conversation={conversation}
        of="answer"
        versions={question.answers.map((one) => [one])}
        shown={question.answers.indexOf(answer)}
      />
      <CopyButton label="Copy answer" content={(button) => answerToCopy(answer, button.closest('.answer'))} />
      <IconButton
        icon={ThumbsUp}
        label="Good answer"
        title={`Good answer. ${SHARING}`}
        aria-pressed={rating === 'up'}
        onClick={() => rate(answer, rating === 'up' ? null : 'up')}
      />
      <IconButton
        icon={ThumbsDown}
        label="Bad answer"
        title={`Bad answer. ${SHARING}`}
        aria-pressed={rating === 'down'}
        onClick={() => rate(answer, 'down')}
      />
      <IconButton
        icon={RefreshCw}
        label="Regenerate"
        disabled={conversation.busy.value}
        onClick={() => conversation.regenerate(turn)}
      />
      {answer.usage && <span class="answer-usage">{describe(answer.model, answer.usage)}</span>}
      {unshared && (
        <Confirm
          title="Share this with administrators?"
          action="Share and rate"
          tone="primary"
          onClose={() => setUnshared(undefined)}
          onConfirm={async () => {
            store.drafts.set('', 'sharesRatings', '', true)
            void rate(unshared.answer, unshared.rating)
          }}
        >
          {SHARING} It shares no other part of the chat, and you can withdraw it.
        </Confirm>
      )}
      {commented && (
        <CommentPrompt conversation={conversation} answer={commented} onClose={() => setCommented(undefined)} />
      )}
    </div>
  )
}

function CommentPrompt({
  conversation,
  answer,
  onClose,
}: {
  conversation: Conversation
  answer: Answer
  onClose: () => void
}): VNode {
  const store = useStore()
  const chatId = conversation.id.value
  function withdraw(): void {
    onClose()
    void store.attempt(conversation.rate(answer, { rating: null }))
  }
  return (
    <TextPrompt
      title="Thank you for the feedback"
      label="What was wrong? (optional, and shared with administrators)"
      value={store.drafts.get(chatId, 'comment', answer.answerId) ?? answer.feedback?.comment ?? ''}
      maxLength={10_000}
      onInput={(text) => store.drafts.set(chatId, 'comment', answer.answerId, text)}
      onSave={(comment) => conversation.rate(answer, { rating: 'down', comment })}
      onClose={onClose}
    >
      <button type="button" class="button" onClick={withdraw}>
        Withdraw feedback
      </button>
    </TextPrompt>
  )
}

function describe(model: string, { inputTokens, outputTokens, estimated, cost }: Usage): string {
  const total = inputTokens + outputTokens
  const tokens = total && `${estimated ? 'about ' : ''}${formatCount(total)} tokens`
  return [model, tokens, cost && `cost ${formatCost(cost)}`].filter(Boolean).join(' · ')
}
