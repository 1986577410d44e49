import type { SessionSummary } from '@millrace/protocol/client'
import { LoaderCircle, Pencil, Search, Settings, ShieldQuestion, SquarePen, Trash2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { PageLinks } from '../pages/pages.tsx'
import type { Account } from '../sign-in/account.ts'
import { chatHref } from './address-bar.ts'
import { IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { WAITS } from './status.tsx'

export type SidebarDialog = { kind: 'settings' } | { kind: 'rename' | 'delete'; session: SessionSummary }

interface SidebarProps {
  account: Account
  onOpen: (dialog: SidebarDialog) => void
  onNavigate?: () => void
}

export function Sidebar({ account, onOpen, onNavigate }: SidebarProps): VNode {
  const { list, unsentChats, conversation } = useStore()
  const sessions = list.sessions.value
  return (
    <div class="sidebar">
      <a class="sidebar-row" href={chatHref()} onClick={onNavigate}>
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
        {unsentChats.value.length > 0 && (
          <ul aria-label="Not sent yet" data-period="Not sent yet">
            {unsentChats.value.map(({ chatId, message, files }) => (
              <li key={chatId} class="session">
                <a
                  class="sidebar-row"
                  href={chatHref(chatId)}
                  aria-current={conversation.value.id.value === chatId && 'page'}
                  onClick={onNavigate}
                >
                  <span dir="auto">{message.trim().slice(0, 80) || files[0]?.name}</span>
                </a>
              </li>
            ))}
          </ul>
        )}
        {[...Map.groupBy(sessions ?? [], periodOf)].map(([period, group]) => (
          <ul key={period} aria-label={period} data-period={period}>
            {group.map((session) => (
              <SessionRow key={session.sessionId} session={session} onOpen={onOpen} onNavigate={onNavigate} />
            ))}
          </ul>
        ))}
        {!sessions && <Unlisted />}
        {sessions?.length === 0 && <p class="quiet">{list.query.value ? 'No chat matches.' : 'No chats yet.'}</p>}
        {list.hasMore.value && (
          <button type="button" class="sidebar-row quiet" onClick={() => list.showMore()}>
            Show more
          </button>
        )}
      </nav>
      <PageLinks onNavigate={onNavigate} />
      <button type="button" class="sidebar-row" aria-haspopup="dialog" onClick={() => onOpen({ kind: 'settings' })}>
        <Settings /> Settings and usage {account.name && <span class="account-name quiet">{account.name}</span>}
      </button>
    </div>
  )
}

function Unlisted(): VNode {
  const { problem, query } = useStore().list
  if (!problem.value) return <p role="status">{query.value ? 'Searching…' : 'Loading…'}</p>
  return (
    <p role="alert">
      {query.value ? 'The search failed.' : 'Your chats could not be loaded.'} {problem.value}
    </p>
  )
}

function periodOf({ updatedAt }: SessionSummary): string {
  const midnight = (time: Date): number => time.setHours(0, 0, 0, 0)
  const days = Math.round((midnight(new Date()) - midnight(new Date(updatedAt))) / 86_400_000)
  if (days <= 1) return days === 1 ? 'Yesterday' : 'Today'
  if (days <= 7) return 'Previous 7 days'
  return new Date(updatedAt).toLocaleDateString('en', { month: 'long', year: 'numeric' })
}

function SessionRow({
  session,
  onOpen,
  onNavigate,
}: { session: SessionSummary } & Omit<SidebarProps, 'account'>): VNode {
  const store = useStore()
  const { sessionId, title, snippet } = session
  const isOpen = store.conversation.value.id.value === sessionId
  const activity = isOpen ? undefined : store.activity.sessions.value.get(sessionId)

  function onClick({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    const query = store.list.query.value
    if (query && !ctrlKey && !metaKey && !shiftKey) {
      location.hash = chatHref(sessionId)
      store.open(sessionId).find(query)
    }
    onNavigate?.()
  }

  return (
    <li class="session">
      <a class="sidebar-row" href={chatHref(sessionId)} aria-current={isOpen && 'page'} onClick={onClick}>
        <span dir="auto">
          {title}
          {snippet && <small class="snippet quiet"> {snippet}</small>}
        </span>
        {activity === 'running' && <LoaderCircle class="activity spin" role="img" aria-label="answering" />}
        {activity && activity !== 'running' && (
          <ShieldQuestion class="activity" role="img" aria-label={WAITS[activity]} />
        )}
      </a>
      <IconButton
        icon={Pencil}
        label={`Rename ${title}`}
        title="Rename"
        onClick={() => onOpen({ kind: 'rename', session })}
      />
      <IconButton
        icon={Trash2}
        label={`Delete ${title}`}
        title="Delete"
        onClick={() => onOpen({ kind: 'delete', session })}
      />
    </li>
  )
}
