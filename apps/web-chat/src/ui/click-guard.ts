import { signal } from '@preact/signals'

/** The usual longest gap between the two clicks of a double click. */
const REST_MS = 500

/** Keeps a control that has just taken another's place from taking a click that was meant for the other. */
export class ClickGuard {
  readonly resting = signal(false)
  #timer: number | undefined

  rest(): void {
    this.resting.value = true
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.resting.value = false
    }, REST_MS)
  }

  /** Whether to act on this click. One that is taken starts a rest. */
  takes({ detail }: MouseEvent): boolean {
    if (this.resting.value || detail > 1) return false
    this.rest()
    return true
  }
}

/** The second click of a double click acts only on what took the first, and not on what a dialog has since covered or laid bare. */
export function ignoreStrayClicks(root: Node): void {
  let first: Element | null = null
  function onClick(event: Event): void {
    const control = (event.target as Element).closest('button, a, label, summary')
    if ((event as MouseEvent).detail <= 1) first = control
    if (!control || control === first) return
    event.preventDefault()
    event.stopPropagation()
  }
  root.addEventListener('click', onClick, { capture: true })
}
