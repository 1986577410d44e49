import { type Answer, type DoneReason, describeOmission, describeWaiting } from '@millrace/protocol/client'
import { type Conversation, describeFailure, type Turn, waitForUser } from '@millrace/protocol/store'
import { Brain, CircleAlert } from 'lucide-preact'
import { Fragment, type VNode } from 'preact'
import { CitationsContext } from '../markdown/links.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import { AnswerActions } from './answer-actions.tsx'
import { Fold } from './fold.tsx'
import { Sources } from './sources.tsx'
import { ToolCall } from './tool-call.tsx'

const ENDINGS: Partial<Record<DoneReason, string>> = {
  cancelled: 'Stopped.',
  length: 'The answer reached its length limit.',
  filtered: 'The provider declined or filtered this answer.',
  tool_limit: 'The answer reached its limit of tool calls.',
}

export function Waiting({ note }: { note?: string | undefined }): VNode {
  return (
    <div class="waiting note quiet">
      <span class="dot" role="img" aria-label="Answering" /> <span role="status">{note}</span>
    </div>
  )
}

export function AnswerView({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const running = turn.answer.status === 'running'
  // Only the running turn reads the signal, so no other renders as the text grows.
  const live = running ? conversation.live.value : undefined
  const answer = live?.answerId === turn.answer.answerId ? live : turn.answer
  const stopping = running && conversation.stopping.value
  const toolAtWork = waitForUser(answer) || answer.tools.some(({ status }) => status === 'running')
  return (
    <article class="answer" aria-busy={running}>
      <h2 class="visually-hidden">Assistant</h2>
      <CitationsContext.Provider key={answer.answerId} value={answer.citations}>
        <Reasoning answer={answer} />
        <Body answer={answer} />
      </CitationsContext.Provider>
      {running && (stopping || !toolAtWork) && (
        <Waiting note={stopping ? 'Stopping…' : answer.waiting && describeWaiting(answer.waiting)} />
      )}
      {answer.error && (
        <p class="banner problem">
          <CircleAlert /> <span>{describeFailure(answer.error)}</span>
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
      {notesOn(answer).map((note) => (
        <p key={note} class="note quiet">
          {note}
        </p>
      ))}
      {!running && answer.citations.length > 0 && <Sources answer={answer} />}
      {!running && <AnswerActions conversation={conversation} turn={turn} />}
    </article>
  )
}

/** What the reader should know that the text does not show. */
function notesOn({ reason, cause, text, continued, droppedTurns, omitted = [] }: Answer): string[] {
  const ending =
    cause === 'budget' ? 'The answer was cut short, because your budget had no more room.' : reason && ENDINGS[reason]
  return [
    reason === 'stop' && !text.trim() ? 'The model gave an empty answer.' : ending,
    continued && reason && 'This answer broke off, and was picked up where it stood.',
    droppedTurns && "The start of this chat no longer fits in the model's context.",
    ...omitted.filter((omission) => omission.kind !== 'turns' || omission.reason !== 'no_room').map(describeOmission),
  ].filter((note) => typeof note === 'string')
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
