import type { RefObject } from 'preact'
import { useEffect } from 'preact/hooks'

/** A touch keyboard covers half of the page, and has no Shift+Enter. */
export const touch = matchMedia('(pointer: coarse)')

export function focusUnlessTouch(box: HTMLElement | null): void {
  if (!touch.matches) box?.focus()
}

/** Sends typing to the box from wherever the focus was left. Space still works a control that the keyboard reached. */
export function useTypingGoesTo(box: RefObject<HTMLTextAreaElement | null>): void {
  useEffect(() => {
    const mounted = new AbortController()
    const root = box.current?.getRootNode() as Document
    let byKeyboard = false

    function onKeyDown({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      if (/^(Tab|Arrow|Page|Home|End)/.test(key)) byKeyboard = true
      if ((target as Element).closest('input, textarea, dialog')) return
      // Windows reports AltGr as Ctrl with Alt.
      const isShortcut = metaKey || (ctrlKey && !altKey && key !== 'v')
      const isText = [...key].length === 1 || key === 'Dead' || key === 'Process'
      if (isText && !isShortcut && !(key === ' ' && byKeyboard)) box.current?.focus()
    }

    function onPointerDown(): void {
      byKeyboard = false
    }

    /** Arrow keys change a closed list at each step, so the focus leaves only one that the pointer chose from. */
    function onChange({ target }: Event): void {
      if (target instanceof HTMLSelectElement && !byKeyboard) focusUnlessTouch(box.current)
    }

    root.addEventListener('keydown', onKeyDown, mounted)
    root.addEventListener('pointerdown', onPointerDown, mounted)
    root.addEventListener('change', onChange, mounted)
    return () => mounted.abort()
  }, [])
}
