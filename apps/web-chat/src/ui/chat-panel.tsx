import { ChevronDown } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { Starters } from './assistants.tsx'
import { useStore } from './chat-context.ts'
import { Composer } from './composer.tsx'
import { SourceDialog } from './source-dialog.tsx'
import { Announcer, Banners } from './status.tsx'
import { Thread } from './thread.tsx'

/** The open chat: its turns, or `welcome` while it is blank, and the question box. It needs only a `ChatContext`. */
export function ChatPanel({ welcome }: { welcome: ComponentChildren }): VNode {
  const conversation = useStore().conversation.value
  const isBlank = conversation.isBlank.value
  return (
    <>
      {isBlank ? <div class="welcome">{welcome}</div> : <Thread conversation={conversation} />}
      {/* The key keeps the question box, with its focus, when the part above it is replaced. */}
      <div class={isBlank ? 'dock centred' : 'dock'} key="dock">
        <Banners conversation={conversation} />
        <Composer conversation={conversation} />
        {isBlank && <Starters />}
      </div>
      <Announcer />
      <SourceDialog />
    </>
  )
}

export function ModelPicker(): VNode | null {
  const { conversation } = useStore()
  const model = conversation.value.model.value
  const offered = conversation.value.offer.value?.models ?? []
  if (!model || offered.length === 0) return null
  return (
    <div class="model-picker">
      <select
        aria-label="Model"
        value={model}
        onChange={({ currentTarget }) => conversation.value.chooseModel(currentTarget.value)}
      >
        {!offered.includes(model) && <option value={model}>{model} (not available)</option>}
        {offered.map((id) => (
          <option key={id} value={id}>
            {id}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  )
}
