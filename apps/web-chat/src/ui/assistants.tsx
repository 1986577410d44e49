import { Check, ChevronDown } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useStore } from './chat-context.ts'
import { Dialog } from './dialog.tsx'

/** Shown only where there is something to choose. */
export function AssistantPicker(): VNode | null {
  const store = useStore()
  const [isOpen, setOpen] = useState(false)
  const conversation = store.conversation.value
  const assistants = store.assistants.value
  const chosen = conversation.assistant.value
  if (!chosen || assistants.every(({ name }) => name === chosen)) return null
  const shown = conversation.offer.value?.title ?? `${chosen} (not available)`

  function choose(name: string): void {
    conversation.chooseAssistant(name)
    setOpen(false)
  }

  return (
    <>
      <button
        type="button"
        class="assistant-picker"
        aria-label={`Assistant: ${shown}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span dir="auto">{shown}</span> <ChevronDown />
      </button>
      {isOpen && (
        <Dialog title="Choose an assistant" onClose={() => setOpen(false)}>
          <ul class="assistants">
            {assistants.map(({ name, title, description }) => (
              <li key={name}>
                <button type="button" aria-current={name === chosen} onClick={() => choose(name)}>
                  <strong dir="auto">{title}</strong>
                  <span class="quiet" dir="auto">
                    {description}
                  </span>
                  {name === chosen && <Check />}
                </button>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  )
}

/** What a blank chat says: what its assistant is for, where the operator has said so. */
export function Greeting(): VNode {
  const offer = useStore().conversation.value.offer.value
  if (!offer?.description) return <h1>What would you like to know?</h1>
  return (
    <hgroup>
      <h1 dir="auto">{offer.title}</h1>
      <p class="quiet" dir="auto">
        {offer.description}
      </p>
    </hgroup>
  )
}

export function Starters(): VNode | null {
  const conversation = useStore().conversation.value
  const starters = conversation.offer.value?.starters
  if (!starters?.length) return null
  return (
    <ul class="starters" aria-label="Questions to start with">
      {starters.map((question) => (
        <li key={question}>
          <button type="button" class="button" dir="auto" onClick={() => conversation.send(question)}>
            {question}
          </button>
        </li>
      ))}
    </ul>
  )
}
