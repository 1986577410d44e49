import { effect, type Signal, signal } from '@preact/signals'

/** A signal that outlasts a reload. */
function remembered(name: string): Signal<string> {
  const value = signal(localStorage.getItem(`millrace.${name}`) ?? '')
  effect(() => localStorage.setItem(`millrace.${name}`, value.value))
  return value
}

/** `light`, `dark`, or empty for the system's. */
export const theme = remembered('theme')
export const chosenModel = remembered('model')

/** What is in the question box. It outlasts a reload, and a trip to the issuer to sign in again. */
export const draft = signal('')

/** Brings back this person's draft, and drops anyone else's. */
export function restoreDraft(owner: string): void {
  if (sessionStorage.getItem('millrace.draft-owner') === owner)
    draft.value = sessionStorage.getItem('millrace.draft') ?? ''
  sessionStorage.setItem('millrace.draft-owner', owner)
  effect(() => sessionStorage.setItem('millrace.draft', draft.value))
}

effect(() => {
  document.documentElement.style.colorScheme = theme.value
})
