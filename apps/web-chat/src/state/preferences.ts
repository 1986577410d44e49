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
export const draft = signal(sessionStorage.getItem('millrace.draft') ?? '')
addEventListener('pagehide', () => sessionStorage.setItem('millrace.draft', draft.value))

effect(() => {
  document.documentElement.style.colorScheme = theme.value
})
