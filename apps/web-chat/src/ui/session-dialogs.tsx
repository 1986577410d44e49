import type { SessionSummary } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { useStore } from './chat-context.ts'
import { Confirm } from './dialog.tsx'
import { TextPrompt } from './text-prompt.tsx'

interface Props {
  session: SessionSummary
  onClose: () => void
}

export function RenameDialog({ session: { sessionId, title }, onClose }: Props): VNode {
  const store = useStore()
  return (
    <TextPrompt
      title="Rename chat"
      label="Title"
      value={store.drafts.get(sessionId, 'title') ?? title}
      onInput={(text) => store.drafts.set(sessionId, 'title', '', text)}
      maxLength={200}
      onClose={onClose}
      onSave={(text) => store.rename(sessionId, text)}
    />
  )
}

export function DeleteDialog({ session: { sessionId, title }, onClose }: Props): VNode {
  const store = useStore()
  return (
    <Confirm title="Delete chat?" action="Delete" onClose={onClose} onConfirm={() => store.delete(sessionId)}>
      <strong>{title}</strong> will be erased with all of its branches and files. This cannot be undone.
    </Confirm>
  )
}
