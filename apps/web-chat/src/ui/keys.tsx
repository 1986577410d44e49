import type { NewKey, PersonalKey } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CopyButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { Confirm, Dialog } from './dialog.tsx'
import { Loaded, useLoading } from './loaded.tsx'
import '../styles/keys.css'

const USUAL_DAYS = [1, 7, 30, 90, 365]

const formatDay = (time: string): string => new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })

/** The part of the settings where a user makes and revokes personal keys. It is empty where they are off. */
export function KeysSection(): VNode | null {
  const { client, connection } = useStore()
  const list = useLoading((signal) => client.keys.list({ signal }), [])
  const [isMaking, setMaking] = useState(false)
  const [revoking, setRevoking] = useState<PersonalKey>()
  const limits = list.value?.limits
  if (!list.problem && !limits && !list.value?.keys.length && !isMaking) return null
  return (
    <section class="keys" aria-label="Keys for other apps">
      <div class="setting">
        <span>Keys for other apps</span>
        {limits && (
          <button type="button" class="button" onClick={() => setMaking(true)}>
            New key
          </button>
        )}
      </div>
      <Loaded from={list}>
        {({ keys }) => (
          <ul>
            {keys.map((key) => (
              <li key={key.id}>
                <span>
                  <bdi>{key.name}</bdi>
                  <span class="quiet">
                    Made {formatDay(key.createdAt)} · expires {formatDay(key.expiresAt)}
                  </span>
                </span>
                <button type="button" class="button" aria-label={`Revoke ${key.name}`} onClick={() => setRevoking(key)}>
                  Revoke
                </button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {isMaking && (
        <NewKeyDialog
          longestDays={limits?.days ?? 1}
          onClose={() => {
            setMaking(false)
            list.reload()
          }}
        />
      )}
      {revoking && (
        <Confirm
          title="Revoke this key?"
          action="Revoke"
          onClose={() => setRevoking(undefined)}
          onConfirm={() => connection.prioritize(client.keys.revoke(revoking.id)).finally(list.reload)}
        >
          Every app that uses <bdi>{revoking.name}</bdi> will be refused at once. This cannot be undone.
        </Confirm>
      )}
    </section>
  )
}

/** The key is only ever in this dialog's state, so it is gone once the dialog closes. */
function NewKeyDialog({ longestDays, onClose }: { longestDays: number; onClose: () => void }): VNode {
  const { client, connection, problems } = useStore()
  const [name, setName] = useState('')
  const [days, setDays] = useState(longestDays)
  const [isSaving, setSaving] = useState(false)
  const [problem, setProblem] = useState('')
  const [made, setMade] = useState<NewKey>()

  async function make(event: Event): Promise<void> {
    event.preventDefault()
    if (isSaving) return
    setSaving(true)
    setProblem('')
    await connection
      .prioritize(client.keys.create({ name, days }))
      .then(setMade, (error) => problems.endsSignIn(error) || setProblem(`No key was made. ${describeError(error)}`))
    setSaving(false)
  }

  return (
    <Dialog title={made ? 'Your new key' : 'New key'} problem={problem} onClose={onClose}>
      {made ? (
        <>
          <p>Copy the key now, as it is not shown again. Whoever has it can read your chats and ask as you.</p>
          <CopyField label="API key" value={made.key} takesFocus />
          <CopyField label="Base URL" value={client.keys.baseUrl} />
          <p class="quiet">In your app, choose an OpenAI-compatible provider, and paste both.</p>
          <div class="button-row">
            <button type="button" class="button primary" onClick={onClose}>
              Done
            </button>
          </div>
        </>
      ) : (
        <form onSubmit={make}>
          <label class="field">
            Name, such as the app that it is for
            <input
              autofocus
              dir="auto"
              value={name}
              maxLength={100}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <label class="field key-life">
            Expires after
            <select value={days} onChange={(event) => setDays(Number(event.currentTarget.value))}>
              {[...USUAL_DAYS.filter((usual) => usual < longestDays), longestDays].map((count) => (
                <option key={count} value={count}>
                  {count} {count === 1 ? 'day' : 'days'}
                </option>
              ))}
            </select>
          </label>
          <div class="button-row">
            <button type="submit" class="button primary" disabled={!name.trim()}>
              {isSaving ? 'Making…' : 'Make key'}
            </button>
          </div>
        </form>
      )}
    </Dialog>
  )
}

/** Focus selects the text, for pages that may not use the clipboard. */
function CopyField({ label, value, takesFocus }: { label: string; value: string; takesFocus?: boolean }): VNode {
  return (
    <div class="copy-field">
      <label class="field">
        {label}
        <input
          readOnly
          value={value}
          ref={takesFocus ? focus : null}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <CopyButton label={`Copy ${label}`} content={() => ({ text: value })} />
    </div>
  )
}

function focus(element: HTMLElement | null): void {
  element?.focus()
}
