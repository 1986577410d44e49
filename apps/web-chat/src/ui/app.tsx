import type { ChatStore } from '@millrace/protocol/store'
import { signal, useSignal } from '@preact/signals'
import { PanelLeft, ShieldQuestion, SquarePen } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { brand } from '../brand.ts'
import { openPage, Page, titleOf } from '../pages/pages.tsx'
import type { Account } from '../sign-in/account.ts'
import { chatHref, useAddressBar, useBackCloses } from './address-bar.ts'
import { AssistantPicker, Greeting } from './assistants.tsx'
import { IconButton } from './buttons.tsx'
import { type Chat, ChatContext, useStore } from './chat-context.ts'
import { ChatPanel, ModelPicker } from './chat-panel.tsx'
import { Dialog } from './dialog.tsx'
import { Logo } from './logo.tsx'
import { DeleteDialog, RenameDialog } from './session-dialogs.tsx'
import { SettingsDialog } from './settings.tsx'
import { Sidebar, type SidebarDialog } from './sidebar.tsx'
import { WAITS } from './status.tsx'

/** Here the sidebar is a drawer over the conversation. */
const narrow = matchMedia('(max-width: 800px)')

/** The whole page: a chat panel, with the sidebar and the address bar around it. */
export function App({ store, account }: { store: ChatStore; account: Account }): VNode {
  const chat = useMemo((): Chat => ({ store, openSource: signal(undefined) }), [store])
  const sidebar = useSignal<'docked' | 'drawer' | 'closed'>(narrow.matches ? 'closed' : 'docked')
  const close = (): void => {
    sidebar.value = 'closed'
  }
  const toggle = (): void => {
    const opened = narrow.matches ? 'drawer' : 'docked'
    sidebar.value = sidebar.value === 'closed' ? opened : 'closed'
  }
  // Turning a phone replaces the sidebar, so its dialogs are kept here.
  const [dialog, setDialog] = useState<SidebarDialog>()
  const closeDialog = (): void => setDialog(undefined)
  useEffect(() => {
    narrow.onchange = () => {
      sidebar.value = narrow.matches ? 'closed' : 'docked'
    }
  }, [])
  useAddressBar(store)
  useBackCloses(chat.openSource)
  const { isBlank, session } = store.conversation.value
  const page = openPage.value
  const isDocked = sidebar.value === 'docked'

  return (
    <ChatContext.Provider value={chat}>
      {isDocked && (
        <aside class="docked">
          <div class="brand">
            <Logo height={26} /> <span>{brand.value.name}</span>
          </div>
          <Sidebar account={account} onOpen={setDialog} />
        </aside>
      )}
      {sidebar.value === 'drawer' && (
        <Dialog title={brand.value.name} kind="from-left" onClose={close}>
          <Sidebar account={account} onOpen={setDialog} onNavigate={close} />
        </Dialog>
      )}
      {dialog?.kind === 'settings' && <SettingsDialog account={account} onClose={closeDialog} />}
      {dialog?.kind === 'rename' && <RenameDialog session={dialog.session} onClose={closeDialog} />}
      {dialog?.kind === 'delete' && <DeleteDialog session={dialog.session} onClose={closeDialog} />}
      <main class="chat">
        <header class="top-bar">
          <IconButton icon={PanelLeft} label="Sidebar" aria-expanded={sidebar.value !== 'closed'} onClick={toggle} />
          {page ? (
            <h1 class="page-title">{titleOf(page)}</h1>
          ) : (
            <>
              <AssistantPicker />
              <ModelPicker />
              {!isBlank.value && <h1 dir="auto">{session.value?.title ?? 'Chat'}</h1>}
            </>
          )}
          <a class="icon-button" href={chatHref()} aria-label="New chat" title="New chat" hidden={isDocked}>
            <SquarePen />
          </a>
        </header>
        <WaitElsewhere />
        {page ? (
          <Page {...page} />
        ) : (
          <ChatPanel
            welcome={
              <>
                <Logo height={44} />
                <Greeting />
              </>
            }
          />
        )}
      </main>
    </ChatContext.Provider>
  )
}

function WaitElsewhere(): VNode {
  const { activity, conversation } = useStore()
  const [sessionId, wait] =
    [...activity.sessions.value].find(([id, state]) => state !== 'running' && id !== conversation.value.id.value) ?? []
  return (
    <div class="elsewhere" role="status">
      {wait && wait !== 'running' && (
        <p class="banner">
          <ShieldQuestion /> <span>Another chat is {WAITS[wait]}.</span>
          <a class="button" href={chatHref(sessionId)}>
            Open it
          </a>
        </p>
      )}
    </div>
  )
}
