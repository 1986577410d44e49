import { ArrowDown } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Conversation } from '../state/conversation.ts'
import { AnswerView, Waiting } from './answer.tsx'
import { IconButton } from './buttons.tsx'
import { Bubble, QuestionView } from './question.tsx'
import { HiddenTurns } from './versions.tsx'

const NEAR_END_PX = 40
const TURNS_AT_ONCE = 10

/** The turns of the current branch. It keeps to the end as they grow, until the reader scrolls up. */
export function Thread({ conversation }: { conversation: Conversation }): VNode {
  const scroller = useRef<HTMLDivElement>(null)
  const position = useRef({ pinned: true, top: 0 })
  const [pinned, setPinned] = useState(true)
  const pending = conversation.pending.value

  function pin(value: boolean): void {
    position.current.pinned = value
    setPinned(value)
  }

  function onScroll(): void {
    if (!scroller.current) return
    const { scrollTop, scrollHeight, clientHeight } = scroller.current
    const below = scrollHeight - scrollTop - clientHeight
    const wentUp = scrollTop < position.current.top
    // Content that shrinks moves the position up too, but leaves nothing below.
    if (wentUp && below > 2) pin(false)
    else if (below < NEAR_END_PX) pin(true)
    position.current.top = scrollTop
  }

  function scrollToEnd(): void {
    if (!scroller.current) return
    scroller.current.scrollTop = scroller.current.scrollHeight
    position.current.top = scroller.current.scrollTop
    pin(true)
  }

  /** What the reader unfolds should stay where it is. */
  function onClickCapture({ target }: MouseEvent): void {
    if ((target as Element).closest('summary') && !conversation.busy.value) position.current.pinned = false
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => position.current.pinned && scrollToEnd())
    for (const element of [scroller.current, scroller.current?.firstElementChild])
      if (element) observer.observe(element)
    return () => observer.disconnect()
  }, [])
  useLayoutEffect(scrollToEnd, [conversation])
  useLayoutEffect(() => pending && scrollToEnd(), [pending])

  return (
    <div class="thread">
      <section
        class="scroller"
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        ref={scroller}
        onScroll={onScroll}
        onClickCapture={onClickCapture}
      >
        <div class="turns">
          {conversation.turns.value.map((turn, place, { length }) => (
            // Keyed by place, so that focus stays on the arrows while they switch between versions.
            <LazyTurn key={`${conversation.sessionId}/${place}`} fromEnd={length - place}>
              <QuestionView conversation={conversation} turn={turn} />
              <AnswerView conversation={conversation} turn={turn} />
            </LazyTurn>
          ))}
          {!pending && <HiddenTurns conversation={conversation} />}
          {pending && (
            <div class="turn">
              <div class="question">
                <Bubble message={pending.message} />
              </div>
              <Waiting />
            </div>
          )}
        </div>
      </section>
      {!pinned && <IconButton class="to-end" icon={ArrowDown} label="Scroll to the end" onClick={scrollToEnd} />}
    </div>
  )
}

/** Older turns come in a task each, newest first, so that a long chat opens without holding up the page. */
function LazyTurn({ fromEnd, children }: { fromEnd: number; children: ComponentChildren }): VNode | null {
  const [isShown, setShown] = useState(fromEnd <= TURNS_AT_ONCE)
  useEffect(() => {
    const timer = setTimeout(setShown, fromEnd * 2, true)
    return () => clearTimeout(timer)
  }, [])
  return isShown ? <div class="turn">{children}</div> : null
}
