import { signal } from '@preact/signals'

/** A module that is fetched when a component first asks for it. That component renders again when it has come. */
export function onDemand<Module>(load: () => Promise<Module>): () => Module | undefined {
  const loaded = signal<Module | undefined>(undefined)
  let requested = false
  return () => {
    // Without the module the text is still shown, plain.
    if (!requested) load().then((module) => Object.assign(loaded, { value: module }), console.warn)
    requested = true
    return loaded.value
  }
}
