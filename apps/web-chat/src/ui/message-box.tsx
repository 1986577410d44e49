import type { RefObject, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { focusUnlessTouch, touch } from './typing.ts'

interface Props {
  label: string
  boxRef?: RefObject<HTMLTextAreaElement | null>
  value: string
  /** The box takes the focus when it appears, and whenever this changes. */
  focusOn: unknown
  onInput: (value: string) => void
  onEnter: () => void
  onEscape: () => void
}

/** A text box that grows with its text. */
export function MessageBox({ label, boxRef, value, focusOn, onInput, onEnter, onEscape }: Props): VNode {
  const ownRef = useRef<HTMLTextAreaElement>(null)
  const element = boxRef ?? ownRef
  useLayoutEffect(() => focusUnlessTouch(element.current), [focusOn])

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
      autocomplete="off"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  )
}
