import { describeError } from '@millrace/protocol/store'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Dialog } from './dialog.tsx'

interface Props {
  title: string
  label: string
  value: string
  maxLength: number
  onInput: (text: string) => void
  onSave: (text: string) => Promise<void>
  onClose: () => void
  /** More buttons. */
  children?: ComponentChildren
}

/** It closes only once its text is saved. */
export function TextPrompt({ title, label, value, maxLength, onInput, onSave, onClose, children }: Props): VNode {
  const [isSaving, setSaving] = useState(false)
  const [problem, setProblem] = useState('')
  async function save(event: Event): Promise<void> {
    event.preventDefault()
    if (isSaving) return
    setSaving(true)
    setProblem('')
    await onSave(value.trim()).then(onClose, (error) => setProblem(`Not saved. ${describeError(error)}`))
    setSaving(false)
  }
  return (
    <Dialog title={title} problem={problem} onClose={onClose}>
      <form onSubmit={save}>
        <label class="field">
          {label}
          <input
            autofocus
            dir="auto"
            value={value}
            maxLength={maxLength}
            onInput={({ currentTarget }) => onInput(currentTarget.value)}
          />
        </label>
        <div class="button-row">
          {children}
          <button type="submit" class="button primary" disabled={!value.trim()}>
            {isSaving ? 'Saving…' : 'Save'}
          </button>
        </div>
      </form>
    </Dialog>
  )
}
