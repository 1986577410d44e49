import { type AuditAction, type AuditRow, visibleJson } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CodeBlock } from '../../markdown/code-block.tsx'
import { useStore } from '../../ui/chat-context.ts'
import { Fold } from '../../ui/fold.tsx'
import { formatTime } from '../../ui/format.ts'
import { Select } from '../parts.tsx'
import { DayFields, type Days } from './days.tsx'
import { Paged } from './paged.tsx'
import { UserLink } from './users.tsx'

const ACTIONS: Record<AuditAction, string> = {
  'tool.approved': 'Approved a tool',
  'tool.denied': 'Denied a tool',
  'tool.started': 'Started a tool',
  'tool.finished': 'Finished a tool',
  'usage.read': 'Read usage',
  'feedback.read': 'Read feedback',
  'audit.read': 'Read the audit',
  'status.read': 'Read the status',
  'user.read': 'Looked up a user',
  'user.exported': 'Exported a user',
  'user.erased': 'Erased a user',
  'user.blocked': 'Blocked a user',
  'user.unblocked': 'Unblocked a user',
  'user.held': 'Placed a hold',
  'user.released': 'Released a hold',
  'document.added': 'Added a document',
  'document.removed': 'Removed a document',
  'key.created': 'Made a key',
  'key.revoked': 'Revoked a key',
}

export function Audit({ user: linked }: { user: string }): VNode {
  const { admin } = useStore().client
  const [days, setDays] = useState<Days>({})
  const [action, setAction] = useState<AuditAction | ''>('')
  const [user, setUser] = useState(linked)
  const query = { ...days, action: action || undefined, user: user || undefined }
  return (
    <>
      <div class="filters">
        <DayFields days={days} onChange={setDays} />
        <Select label="Action" value={action} options={{ '': 'All', ...ACTIONS }} onChange={setAction} />
        <label class="field">
          About user
          <input
            defaultValue={linked}
            autocapitalize="off"
            onChange={({ currentTarget }) => setUser(currentTarget.value.trim())}
          />
        </label>
      </div>
      <Paged query={query} read={(page) => admin.audit(page)} empty="No row matches.">
        {(rows) => (
          <ol class="audit" aria-label="Audit trail">
            {rows.map((row) => (
              <Row key={row.id} {...row} />
            ))}
          </ol>
        )}
      </Paged>
    </>
  )
}

function Row({ time, action, actor, user, details }: AuditRow): VNode {
  const other = user === actor ? undefined : user
  const subject = [details.tool ?? details.path ?? details.name ?? other, details.outcome].filter(Boolean).join(', ')
  const summary = (
    <span>
      {ACTIONS[action]}
      {subject && <strong>: {subject}</strong>}
    </span>
  )
  return (
    <li>
      <time class="quiet" dateTime={time}>
        {formatTime(time)}
      </time>
      <span>
        {actor ? <UserLink user={actor} /> : details.operator ? `${details.operator} (operator)` : 'The server'}
      </span>
      <Fold summary={summary}>
        <CodeBlock code={visibleJson({ time, action, user, details }, 2)} info="json" />
      </Fold>
    </li>
  )
}
