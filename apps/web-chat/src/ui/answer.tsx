import type { Answer, DoneReason } from '@millrace/protocol/client'
import { describeOmission } from '@millrace/protocol/client'
import { Brain, CircleAlert } from 'lucide-preact'
import { Fragment, type VNode } from 'preact'
import { CitationsContext } from '../markdown/links.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import type { Turn } from '../state/branches.ts'
import type { Conversation } from '../state/conversation.ts'
import { AnswerActions } from './answer-actions.tsx'
import { Fold } from './fold.tsx'
import { SourceList } from './sources.tsx'
import { ToolCall } from './tool-call.tsx'

const ENDINGS: Partial<Record<DoneReason, string>> = {
  cancelled: 'Stopped.',
  length: 'The answer reached its length limit.',
  filtered: 'The provider declined or filtered this answer.',
  tool_limit: 'The answer reached its limit of tool calls.',
}

export function Waiting(): VNode {
  return <div class="waiting" role="img" aria-label="Answering" />
}

export function AnswerView({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const running = turn.answer.status === 'running'
  // Only the running turn reads the signal, so no other renders as the text grows.
  const live = running ? conversation.follower.answer.value : undefined
  const answer = live?.answerId === turn.answer.answerId ? live : turn.answer
  const isEmpty = answer.reason === 'stop' && !answer.text.trim()
  const ending = isEmpty ? 'The model gave an empty answer.' : answer.reason && ENDINGS[answer.reason]
  const toolAtWork = answer.tools.some(({ status }) => status === 'running' || status === 'awaiting_approval')
  return (
    <article class="answer" aria-busy={running}>
      <h2 class="visually-hidden">Assistant</h2>
      <CitationsContext.Provider key={answer.answerId} value={answer.citations}>
        <Reasoning answer={answer} />
        <Body answer={answer} />
      </CitationsContext.Provider>
      {running && !toolAtWork && <Waiting />}
      {answer.error && (
        <p class="banner problem">
          <CircleAlert /> <span>{answer.error.message}</span>
          <button
            type="button"
            class="button"
            disabled={conversation.busy.value}
            onClick={() => conversation.regenerate(turn)}
          >
            Try again
          </button>
        </p>
      )}
      {ending && <p class="note quiet">{ending}</p>}
      {answer.droppedTurns ? (
        <p class="note quiet">The start of this chat no longer fits in the model's context.</p>
      ) : null}
      {answer.omitted
        ?.filter(({ kind, reason }) => kind !== 'turns' || reason !== 'no_room')
        .map(describeOmission)
        .map((sentence) => (
          <p key={sentence} class="note quiet">
            {sentence}
          </p>
        ))}
      {!running && answer.citations.length > 0 && <SourceList citations={answer.citations} />}
      {!running && <AnswerActions conversation={conversation} turn={turn} />}
    </article>
  )
}

function Reasoning({ answer: { reasoning, status, text, tools } }: { answer: Answer }): VNode | null {
  if (!reasoning) return null
  const summary = (
    <>
      <Brain /> <span>{status === 'running' && !text && tools.length === 0 ? 'Thinking…' : 'Reasoning'}</span>
    </>
  )
  return (
    <Fold summary={summary}>
      <Markdown text={reasoning} />
    </Fold>
  )
}

/** The text, with each tool call at the place where it was made. */
function Body({ answer: { answerId, text, tools } }: { answer: Answer }): VNode {
  return (
    <>
      {[...tools, undefined].map((call, index) => {
        const before = text.slice(tools[index - 1]?.textOffset ?? 0, call?.textOffset)
        return (
          <Fragment key={index}>
            {before && <Markdown text={before} />}
            {call && <ToolCall key={call.callId} answerId={answerId} call={call} />}
          </Fragment>
        )
      })}
    </>
  )
}
