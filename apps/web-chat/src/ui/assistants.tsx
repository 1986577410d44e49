import { Check, ChevronDown } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useStore } from './chat-context.ts'
import { Dialog } from './dialog.tsx'

/** The assistant that serves where none is configured has this title, which says nothing. */
const PLAIN_TITLE = 'Assistant'
const INVITATION = 'What would you like to know?'

/** Where there is nothing to choose, it only names the assistant. */
export function AssistantPicker(): VNode | null {
  const store = useStore()
  const [isOpen, setOpen] = useState(false)
  const conversation = store.conversation.value
  const assistants = store.assistants.value
  const chosen = conversation.assistant.value
  if (!chosen || assistants.length === 0) return null
  const shown = conversation.offer.value?.title ?? `${chosen} (not available)`
  if (assistants.every(({ name }) => name === chosen)) {
    return shown === PLAIN_TITLE ? null : (
      <p class="assistant-picker">
        <span dir="auto">{shown}</span>
      </p>
    )
  }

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

/** What a blank chat says: who answers and what for, where the operator has said so. */
export function Greeting(): VNode {
  const offer = useStore().conversation.value.offer.value
  const isNamed = offer && offer.title !== offer.name && offer.title !== PLAIN_TITLE
  if (!offer || !(isNamed || offer.description)) return <h1>{INVITATION}</h1>
  return (
    <hgroup>
      <h1 dir="auto">{offer.title}</h1>
      <p class="quiet" dir="auto">
        {offer.description || INVITATION}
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
