import { effect, signal } from '@preact/signals'

const STORAGE_KEY = 'millrace.theme'

/** `light`, `dark`, or empty for the system's. */
export const theme = signal(localStorage.getItem(STORAGE_KEY) ?? '')

effect(() => {
  localStorage.setItem(STORAGE_KEY, theme.value)
  // An attribute, since the build rewrites `light-dark()` to follow only the `color-scheme` of a style sheet.
  document.documentElement.dataset.theme = theme.value
})
