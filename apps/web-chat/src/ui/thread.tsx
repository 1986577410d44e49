import type { Conversation } from '@millrace/protocol/store'
import { ArrowDown, CircleAlert, LoaderCircle } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { AnswerView } from './answer.tsx'
import { IconButton } from './buttons.tsx'
import { revealWords } from './match.ts'
import { OutgoingView, QuestionView } from './question.tsx'
import { useScrollFollowing } from './scroll-following.ts'
import { HiddenTurns } from './versions.tsx'

const TURNS_AT_ONCE = 10

/** The turns of the current branch, and the questions that are on their way. */
export function Thread({ conversation }: { conversation: Conversation }): VNode {
  const { scroller, isAway, follow, leave } = useScrollFollowing()
  const outgoing = conversation.outgoing.value
  const newest = outgoing.at(-1)?.id
  const match = conversation.match.value
  const matched = useRef<HTMLDivElement>(null)

  useLayoutEffect(follow, [conversation])
  useLayoutEffect(() => void (newest && follow()), [newest])
  useLayoutEffect(() => {
    if (!match || !matched.current) return
    leave()
    return revealWords(matched.current, match.words)
  }, [match])

  return (
    <div class="thread">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scroller" aria-label="Conversation" tabIndex={0} ref={scroller}>
        <div class="turns">
          <Loading conversation={conversation} />
          {conversation.turns.value.map((turn, place, { length }) => (
            // Keyed by place, so that focus stays on the arrows while they switch between versions.
            <LazyTurn
              key={`${turn.answer.sessionId}/${place}`}
              fromEnd={length - place}
              isNeeded={turn.answer.answerId === match?.answerId}
            >
              <div class="turn" ref={turn.answer.answerId === match?.answerId ? matched : undefined}>
                <QuestionView conversation={conversation} turn={turn} />
                <AnswerView conversation={conversation} turn={turn} />
              </div>
            </LazyTurn>
          ))}
          <HiddenTurns conversation={conversation} />
          {outgoing.map((question) => (
            <OutgoingView key={question.id} conversation={conversation} outgoing={question} />
          ))}
        </div>
      </section>
      {isAway && <IconButton class="to-end" icon={ArrowDown} label="Scroll to the end" onClick={follow} />}
    </div>
  )
}

function Loading({ conversation }: { conversation: Conversation }): VNode | null {
  if (!conversation.isLoading.value) return null
  const problem = conversation.loadProblem.value
  return problem ? (
    <p class="banner problem loading" role="alert">
      <CircleAlert /> <span>This chat could not be loaded. {problem}</span>
      <button type="button" class="button" onClick={() => conversation.read()}>
        Try again
      </button>
    </p>
  ) : (
    <p class="banner loading" role="status">
      <LoaderCircle class="spin" /> <span>Loading this chat…</span>
    </p>
  )
}

/** Older turns come in a task each, newest first, so that a long chat opens without holding up the page. */
function LazyTurn({
  fromEnd,
  isNeeded,
  children,
}: {
  fromEnd: number
  isNeeded: boolean
  children: ComponentChildren
}): ComponentChildren {
  const [isShown, setShown] = useState(fromEnd <= TURNS_AT_ONCE)
  useEffect(() => {
    const timer = setTimeout(setShown, fromEnd * 2, true)
    return () => clearTimeout(timer)
  }, [])
  return isShown || isNeeded ? children : null
}
