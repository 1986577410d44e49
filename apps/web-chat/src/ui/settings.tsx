import type { Spend, UsageReport } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { download } from '../state/files.ts'
import { draft, theme } from '../state/preferences.ts'
import { useChat } from './chat-context.ts'
import { Confirm, Dialog } from './dialog.tsx'
import { formatCost, formatCount } from './format.ts'

const THEMES = { System: '', Light: 'light', Dark: 'dark' }

export function SettingsDialog({ onClose }: { onClose: () => void }): VNode {
  const chat = useChat()
  const [usage, setUsage] = useState<UsageReport>()
  const [erasing, setErasing] = useState(false)
  // A failure is shown beside the question box, which this dialog covers.
  const attempt = (action: Promise<unknown>): unknown => chat.attempt(action).then((worked) => worked || onClose())
  useEffect(() => void attempt(chat.client.getUsage().then(setUsage)), [])

  function signOut(): void {
    draft.value = ''
    attempt(chat.account.signOut())
  }

  async function exportChats(): Promise<void> {
    download(new Blob([JSON.stringify(await chat.client.exportData(), null, 2)]), 'millrace-export.json')
  }

  return (
    <Dialog title="Settings and usage" onClose={onClose}>
      <div class="tiles">
        <SpendTile period="Today" spend={usage?.day} />
        <SpendTile period="This month" spend={usage?.month} />
      </div>
      {usage?.budgets.map((budget) => (
        <Budget {...budget} />
      ))}
      <div class="setting" role="radiogroup" aria-label="Theme">
        <span>Theme</span>
        <div class="segments">
          {Object.entries(THEMES).map(([name, value]) => (
            <label key={name}>
              <input
                type="radio"
                name="theme"
                checked={theme.value === value}
                onChange={() => {
                  theme.value = value
                }}
              />
              {name}
            </label>
          ))}
        </div>
      </div>
      <div class="setting">
        <span>Your chats</span>
        <button type="button" class="button" onClick={() => attempt(exportChats())}>
          Export
        </button>
        <button type="button" class="button" onClick={() => setErasing(true)}>
          Delete all
        </button>
      </div>
      <div class="setting">
        <span>{chat.account.name ?? 'Account'}</span>
        <button type="button" class="button" onClick={signOut}>
          Sign out
        </button>
      </div>
      {erasing && (
        <Confirm
          title="Delete all chats?"
          action="Delete all"
          onClose={() => setErasing(false)}
          onConfirm={() => chat.attempt(chat.client.eraseData()).then(onClose)}
        >
          Every one of your chats will be erased. This cannot be undone.
        </Confirm>
      )}
    </Dialog>
  )
}

function SpendTile({ period, spend }: { period: string; spend?: Spend }): VNode {
  const { inputTokens = 0, outputTokens = 0, cost = 0 } = spend ?? {}
  return (
    <div class="tile">
      <span class="quiet">{period}</span>
      <strong>{spend ? formatCount(inputTokens + outputTokens) : '…'} tokens</strong>
      <span class="quiet">
        {formatCount(inputTokens)} in · {formatCount(outputTokens)} out{cost > 0 && ` · cost ${formatCost(cost)}`}
      </span>
    </div>
  )
}

const OWNERS = { caller: 'Your', tenant: "Your organisation's", site: "Your site's" }

function Budget({ scope, period, unit, limit, remaining, resetsAt }: UsageReport['budgets'][number]): VNode {
  const format = unit === 'cost' ? formatCost : formatCount
  return (
    <label class="field">
      {OWNERS[scope]} {period === 'day' ? 'daily' : 'monthly'} budget
      <progress value={limit - remaining} max={limit} />
      <span class="quiet">
        {format(remaining)} of {format(limit)} {unit === 'tokens' && 'tokens '}left. Resets{' '}
        {new Date(resetsAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}.
      </span>
    </label>
  )
}
