import type { Answer, Usage } from '@millrace/protocol/client'
import type { Conversation, Turn } from '@millrace/protocol/store'
import { RefreshCw, ThumbsDown, ThumbsUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CopyButton, IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { answerToCopy } from './clipboard.ts'
import { formatCost, formatCount } from './format.ts'
import { TextPrompt } from './text-prompt.tsx'
import { Versions } from './versions.tsx'

export function AnswerActions({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const store = useStore()
  const { question, answer } = turn
  // The answer itself, since another version may take this place while the dialog is open.
  const [commented, setCommented] = useState<Answer>()
  const rating = answer.feedback?.rating
  const rate = (to: 'up' | 'down' | null): Promise<boolean> => store.attempt(conversation.rate(answer, { rating: to }))

  async function onBadAnswer(): Promise<void> {
    if (rating === 'down' || (await rate('down'))) setCommented(answer)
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
        aria-pressed={rating === 'up'}
        onClick={() => rate(rating === 'up' ? null : 'up')}
      />
      <IconButton icon={ThumbsDown} label="Bad answer" aria-pressed={rating === 'down'} onClick={onBadAnswer} />
      <IconButton
        icon={RefreshCw}
        label="Regenerate"
        disabled={conversation.busy.value}
        onClick={() => conversation.regenerate(turn)}
      />
      {answer.usage && <span class="answer-usage">{describe(answer.model, answer.usage)}</span>}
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
      label="What was wrong? (optional)"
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
