import type { Spend, UsageReport } from '@millrace/protocol/client'
import { describeError, nameBudget } from '@millrace/protocol/store'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Account } from '../sign-in/account.ts'
import { useStore } from './chat-context.ts'
import { Confirm, Dialog } from './dialog.tsx'
import { downloadStream } from './download.ts'
import { formatCost, formatCount, formatSize } from './format.ts'
import { KeysSection } from './keys.tsx'
import { theme } from './theme.ts'
import { ToolSignIns } from './tool-sign-ins.tsx'

const THEMES = { System: '', Light: 'light', Dark: 'dark' }

/** It stays open whatever fails, since it holds the only way to sign out. */
export function SettingsDialog({ account, onClose }: { account: Account; onClose: () => void }): VNode {
  const store = useStore()
  const [usage, setUsage] = useState<UsageReport>()
  const [erasing, setErasing] = useState(false)
  const [exported, setExported] = useState<string>()
  const [problem, setProblem] = useState('')
  const failWith = (sentence: string) => (error: unknown) => {
    if (!store.problems.endsSignIn(error)) setProblem(`${sentence} ${describeError(error)}`)
  }
  useEffect(() => {
    store.connection.prioritize(store.client.getUsage()).then(setUsage, failWith('Your usage could not be read.'))
  }, [])

  async function exportChats(): Promise<void> {
    setProblem('')
    setExported(formatSize(0))
    await store.connection
      .prioritize(store.client.exportStream())
      .then((bytes) => downloadStream(bytes, 'millrace-export.json', (size) => setExported(formatSize(size))))
      .catch(failWith('The export failed.'))
    setExported(undefined)
  }

  return (
    <Dialog title="Settings and usage" problem={problem} onClose={onClose}>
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
      <ToolSignIns onFailure={failWith('The sign-in could not be changed.')} />
      <KeysSection />
      <div class="setting">
        <span>Your chats</span>
        <button type="button" class="button" disabled={exported !== undefined} onClick={exportChats}>
          {exported ? `Exporting… ${exported}` : 'Export'}
        </button>
        <button type="button" class="button" onClick={() => setErasing(true)}>
          Delete all
        </button>
      </div>
      <div class="setting">
        <span>{account.name ?? 'Account'}</span>
        <button type="button" class="button" onClick={account.signOut}>
          Sign out
        </button>
      </div>
      {erasing && (
        <Confirm
          title="Delete all chats?"
          action="Delete all"
          onClose={() => setErasing(false)}
          onConfirm={() => store.deleteAll().then(onClose)}
        >
          Every one of your chats will be erased, and any keys that you have made will be revoked. This cannot be
          undone.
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
        {spend && `${formatCount(inputTokens)} in · ${formatCount(outputTokens)} out`}
        {cost > 0 && ` · cost ${formatCost(cost)}`}
      </span>
    </div>
  )
}

function Budget({ scope, period, unit, limit, used, reserved, resetsAt }: UsageReport['budgets'][number]): VNode {
  const format = unit === 'cost' ? formatCost : formatCount
  return (
    <label class="field">
      {nameBudget({ scope, period })}
      <progress value={used} max={limit} />
      <span class="quiet">
        {format(Math.max(0, limit - used))} of {format(limit)} {unit === 'tokens' && 'tokens '}left.{' '}
        {reserved > 0 && 'Running answers are not counted yet. '}Resets{' '}
        {new Date(resetsAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}.
      </span>
    </label>
  )
}
