import type { RefObject } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

const NEAR_END_PX = 40

interface ScrollFollowing {
  scroller: RefObject<HTMLElement | null>
  /** There is more below, and the scroller is not keeping to it. */
  isAway: boolean
  follow(): void
  leave(): void
}

/** Keeps a scroller to its end as its content grows, until the reader scrolls up or unfolds something. */
export function useScrollFollowing(): ScrollFollowing {
  const scroller = useRef<HTMLElement>(null)
  const position = useRef({ isFollowing: true, top: 0 }).current
  const [isAway, setAway] = useState(false)

  function follow(): void {
    if (!scroller.current) return
    scroller.current.scrollTop = scroller.current.scrollHeight
    Object.assign(position, { isFollowing: true, top: scroller.current.scrollTop })
    setAway(false)
  }

  function leave(): void {
    position.isFollowing = false
  }

  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement
    const mounted = new AbortController()
    const below = (): number => box.scrollHeight - box.scrollTop - box.clientHeight

    function onScroll(): void {
      // Content that shrinks moves the position up too, but leaves nothing below.
      if (box.scrollTop < position.top && below() > 2) leave()
      else if (box.scrollTop !== position.top && below() < NEAR_END_PX) position.isFollowing = true
      position.top = box.scrollTop
      setAway(!position.isFollowing && below() > 2)
    }

    /** The browser's own End glides to where the end was, which a growing answer has left by then. */
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLTextAreaElement
      if (event.key !== 'End' || target.value || target.closest('dialog')) return
      event.preventDefault()
      follow()
    }

    const observer = new ResizeObserver(() => (position.isFollowing ? follow() : setAway(below() > 2)))
    for (const element of [box, ...box.children]) observer.observe(element)
    box.addEventListener('scroll', onScroll, mounted)
    box.addEventListener('click', ({ target }) => (target as Element).closest('summary') && leave(), mounted)
    ;(box.getRootNode() as Document).addEventListener('keydown', onKeyDown, mounted)
    return () => {
      observer.disconnect()
      mounted.abort()
    }
  }, [])

  return { scroller, isAway, follow, leave }
}
