import { useSignal } from '@preact/signals'
import { ChevronDown, PanelLeft, SquarePen } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect } from 'preact/hooks'
import logo from '../logo.svg'
import { type Chat, sessionHref } from '../state/chat.ts'
import { chosenModel } from '../state/preferences.ts'
import { IconButton } from './buttons.tsx'
import { ChatContext, useChat } from './chat-context.ts'
import { Composer } from './composer.tsx'
import { Dialog } from './dialog.tsx'
import { Sidebar } from './sidebar.tsx'
import { SourceDialog } from './sources.tsx'
import { Announcer, Banners } from './status.tsx'
import { Thread } from './thread.tsx'

/** Here the sidebar is a drawer over the conversation. */
const narrow = matchMedia('(max-width: 800px)')

export function App({ chat }: { chat: Chat }): VNode {
  const sidebar = useSignal<'docked' | 'drawer' | 'closed'>(narrow.matches ? 'closed' : 'docked')
  const close = (): void => {
    sidebar.value = 'closed'
  }
  const toggle = (): void => {
    const opened = narrow.matches ? 'drawer' : 'docked'
    sidebar.value = sidebar.value === 'closed' ? opened : 'closed'
  }
  useEffect(() => {
    narrow.onchange = () => {
      sidebar.value = narrow.matches ? 'closed' : 'docked'
    }
  }, [])
  const conversation = chat.conversation.value
  const session = conversation.session.value
  const isNew = !conversation.pending.value && !conversation.sessionId
  useLayoutEffect(() => {
    document.title = session?.title ?? 'Millrace'
    return () => {
      document.title = 'Millrace'
    }
  }, [session?.title])

  return (
    <ChatContext.Provider value={chat}>
      {sidebar.value === 'docked' && (
        <aside class="docked">
          <div class="brand">
            <img src={logo} alt="" width={26} height={26} /> Millrace
          </div>
          <Sidebar />
        </aside>
      )}
      {sidebar.value === 'drawer' && (
        <Dialog title="Millrace" kind="from-left" onClose={close}>
          <Sidebar onNavigate={close} />
        </Dialog>
      )}
      <main class={isNew ? 'chat new' : 'chat'}>
        <header class="top-bar">
          <IconButton icon={PanelLeft} label="Sidebar" aria-expanded={sidebar.value !== 'closed'} onClick={toggle} />
          <ModelPicker />
          {!isNew && <h1>{session?.title ?? 'Chat'}</h1>}
          <a
            class="icon-button"
            href={sessionHref()}
            aria-label="New chat"
            title="New chat"
            hidden={sidebar.value === 'docked'}
          >
            <SquarePen />
          </a>
        </header>
        {isNew ? (
          <div class="welcome">
            <img src={logo} alt="" width={44} height={44} />
            <h1>What would you like to know?</h1>
          </div>
        ) : (
          <Thread conversation={conversation} />
        )}
        {/* The key keeps the question box, with its focus and files, when the part above it is replaced. */}
        <div class="dock" key="dock">
          <Banners />
          <Composer conversation={conversation} />
        </div>
        <Announcer />
      </main>
      <SourceDialog />
    </ChatContext.Provider>
  )
}

function ModelPicker(): VNode | null {
  const chat = useChat()
  const conversation = chat.conversation.value
  const { model } = conversation
  const offered = chat.models.value.map(({ id }) => id)
  if (!model.value || offered.length === 0) return null
  return (
    <div class="model-picker">
      <select
        aria-label="Model"
        value={model.value}
        onChange={({ currentTarget }) => {
          conversation.chosenModel.value = currentTarget.value
          if (!conversation.sessionId) chosenModel.value = currentTarget.value
        }}
      >
        {!offered.includes(model.value) && <option value={model.value}>{model.value} (not available)</option>}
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
