import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'

interface Props {
  label: string
  value: string
  /** The box takes the focus when it appears, and whenever this changes. */
  focusOn: unknown
  onInput: (value: string) => void
  onEnter: () => void
  onEscape: () => void
}

/** A touch keyboard covers half of the page, and has no Shift+Enter. */
const touch = matchMedia('(pointer: coarse)')

/** A text box that grows with its text. */
export function MessageBox({ label, value, focusOn, onInput, onEnter, onEscape }: Props): VNode {
  const element = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => {
    if (!touch.matches) element.current?.focus()
  }, [focusOn])

  function onKeyDown(event: KeyboardEvent): void {
    // These keys belong to an input method while it composes. Safari shows that only by the key code.
    if (event.isComposing || event.keyCode === 229) return
    if (event.key === 'Escape') onEscape()
    if (event.key !== 'Enter' || event.shiftKey || touch.matches) return
    event.preventDefault()
    onEnter()
  }

  return (
    <textarea
      ref={element}
      dir="auto"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  )
}
