import type { RefObject } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'

/** Whether the element has yet come near the visible part of the page. Costly work waits for that. */
export function useNearView<Target extends Element>(): [RefObject<Target | null>, boolean] {
  const element = useRef<Target>(null)
  const [isNear, setNear] = useState(false)
  useEffect(() => {
    if (isNear || !element.current) return
    const options = { root: element.current.closest('.scroller'), rootMargin: '100%' }
    const observer = new IntersectionObserver((entries) => setNear(entries.some((one) => one.isIntersecting)), options)
    observer.observe(element.current)
    return () => observer.disconnect()
  }, [isNear])
  return [element, isNear]
}
