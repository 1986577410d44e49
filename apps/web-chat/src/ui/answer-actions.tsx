import type { Usage } from '@millrace/protocol/client'
import { RefreshCw, ThumbsDown, ThumbsUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Turn } from '../state/branches.ts'
import type { Conversation } from '../state/conversation.ts'
import { CopyButton, IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'
import { formatCost, formatCount } from './format.ts'
import { TextPrompt } from './text-prompt.tsx'
import { Versions } from './versions.tsx'

export function AnswerActions({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const chat = useChat()
  const { question, answer } = turn
  const [commenting, setCommenting] = useState(false)
  const rating = answer.feedback?.rating

  async function toggle(chosen: 'up' | 'down'): Promise<void> {
    const next = chosen === rating ? null : chosen
    setCommenting((await chat.attempt(conversation.rate(answer, { rating: next }))) && next === 'down')
  }

  return (
    <div class="actions">
      <Versions
        conversation={conversation}
        of="answer"
        answerIds={question.answers.map(({ answerId }) => answerId)}
        shown={question.answers.indexOf(answer)}
      />
      <CopyButton label="Copy answer" text={answer.text} />
      <IconButton icon={ThumbsUp} label="Good answer" aria-pressed={rating === 'up'} onClick={() => toggle('up')} />
      <IconButton
        icon={ThumbsDown}
        label="Bad answer"
        aria-pressed={rating === 'down'}
        onClick={() => toggle('down')}
      />
      <IconButton
        icon={RefreshCw}
        label="Regenerate"
        disabled={conversation.busy.value}
        onClick={() => conversation.regenerate(turn)}
      />
      {answer.usage && <span class="answer-usage">{describe(answer.model, answer.usage)}</span>}
      {commenting && (
        <TextPrompt
          title="Thank you for the feedback"
          label="What was wrong? (optional)"
          maxLength={10_000}
          onClose={() => setCommenting(false)}
          onSave={(comment) => chat.attempt(conversation.rate(answer, { rating: 'down', comment }))}
        />
      )}
    </div>
  )
}

function describe(model: string, { inputTokens, outputTokens, estimated, cost }: Usage): string {
  const total = inputTokens + outputTokens
  const tokens = total && `${estimated ? 'about ' : ''}${formatCount(total)} tokens`
  return [model, tokens, cost && `cost ${formatCost(cost)}`].filter(Boolean).join(' · ')
}
