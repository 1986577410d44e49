import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Dialog } from './dialog.tsx'

interface Props {
  title: string
  label: string
  initial?: string
  maxLength: number
  onSave: (text: string) => void
  onClose: () => void
}

export function TextPrompt({ title, label, initial = '', maxLength, onSave, onClose }: Props): VNode {
  const [text, setText] = useState(initial)
  function save(event: Event): void {
    event.preventDefault()
    onClose()
    onSave(text.trim())
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={save}>
        <label class="field">
          {label}
          <input
            autofocus
            value={text}
            maxLength={maxLength}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <div class="button-row">
          <button type="submit" class="button primary" disabled={!text.trim()}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  )
}
