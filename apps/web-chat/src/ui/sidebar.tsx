import type { SessionSummary } from '@millrace/protocol/client'
import { Pencil, Search, Settings, SquarePen, Trash2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { sessionHref } from '../state/chat.ts'
import { IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'
import { Confirm } from './dialog.tsx'
import { SettingsDialog } from './settings.tsx'
import { TextPrompt } from './text-prompt.tsx'

export function Sidebar({ onNavigate }: { onNavigate?: () => void }): VNode {
  const { list, account } = useChat()
  const [settingsOpen, setSettingsOpen] = useState(false)
  const sessions = list.sessions.value
  return (
    <div class="sidebar">
      <a class="sidebar-row" href={sessionHref()} onClick={onNavigate}>
        <SquarePen /> New chat
      </a>
      <label class="sidebar-row search">
        <Search />
        <input
          type="search"
          aria-label="Search chats"
          placeholder="Search chats"
          maxLength={500}
          value={list.query.value}
          onInput={({ currentTarget }) => list.search(currentTarget.value)}
        />
      </label>
      <nav aria-label="Chats">
        {[...Map.groupBy(sessions ?? [], periodOf)].map(([period, group]) => (
          <ul key={period} aria-label={period} data-period={period}>
            {group.map((session) => (
              <SessionRow key={session.sessionId} session={session} onNavigate={onNavigate} />
            ))}
          </ul>
        ))}
        {sessions?.length === 0 && <p class="quiet">{list.query.value ? 'No chat matches.' : 'No chats yet.'}</p>}
        {list.hasMore.value && (
          <button type="button" class="sidebar-row quiet" onClick={() => list.showMore()}>
            Show more
          </button>
        )}
      </nav>
      <button type="button" class="sidebar-row" aria-haspopup="dialog" onClick={() => setSettingsOpen(true)}>
        <Settings /> Settings and usage {account.name && <span class="account-name quiet">{account.name}</span>}
      </button>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </div>
  )
}

function periodOf({ updatedAt }: SessionSummary): string {
  const midnight = (time: Date): number => time.setHours(0, 0, 0, 0)
  const days = Math.round((midnight(new Date()) - midnight(new Date(updatedAt))) / 86_400_000)
  if (days <= 1) return days === 1 ? 'Yesterday' : 'Today'
  if (days <= 7) return 'Previous 7 days'
  return new Date(updatedAt).toLocaleDateString('en', { month: 'long', year: 'numeric' })
}

function SessionRow({ session, onNavigate }: { session: SessionSummary; onNavigate?: () => void }): VNode {
  const chat = useChat()
  const { sessionId, title } = session
  const [dialog, setDialog] = useState<'rename' | 'delete'>()
  const close = (): void => setDialog(undefined)
  const isOpen = chat.conversation.value.session.value?.sessionId === sessionId
  return (
    <li class="session">
      <a class="sidebar-row" href={sessionHref(sessionId)} aria-current={isOpen && 'page'} onClick={onNavigate}>
        <span dir="auto">{title}</span>
      </a>
      <IconButton icon={Pencil} label={`Rename ${title}`} title="Rename" onClick={() => setDialog('rename')} />
      <IconButton icon={Trash2} label={`Delete ${title}`} title="Delete" onClick={() => setDialog('delete')} />
      {dialog === 'rename' && (
        <TextPrompt
          title="Rename chat"
          label="Title"
          initial={title}
          maxLength={200}
          onClose={close}
          onSave={(text) => chat.attempt(chat.client.updateSession(sessionId, { title: text }))}
        />
      )}
      {dialog === 'delete' && (
        <Confirm
          title="Delete chat?"
          action="Delete"
          onClose={close}
          onConfirm={() => chat.attempt(chat.client.deleteSession(sessionId))}
        >
          <strong>{title}</strong> will be erased with all of its branches and files. This cannot be undone.
        </Confirm>
      )}
    </li>
  )
}
