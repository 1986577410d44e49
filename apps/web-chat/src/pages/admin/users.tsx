import type { UserState } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useStore } from '../../ui/chat-context.ts'
import { Confirm } from '../../ui/dialog.tsx'
import { downloadStream } from '../../ui/download.ts'
import { formatCount, formatSize, formatTime } from '../../ui/format.ts'
import { Loaded, useLoading } from '../../ui/loaded.tsx'
import { Empty, Problem } from '../parts.tsx'

function userHref(user: string): string {
  return `#admin/users/${encodeURIComponent(user)}`
}

export function UserLink({ user }: { user: string }): VNode {
  return <a href={userHref(user)}>{user}</a>
}

export function Users({ user }: { user: string }): VNode {
  const [typed, setTyped] = useState(user)
  function lookUp(event: Event): void {
    event.preventDefault()
    location.hash = userHref(typed.trim())
  }
  return (
    <>
      <form class="filters" onSubmit={lookUp}>
        <label class="field">
          User id
          <input value={typed} autocapitalize="off" onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
        </label>
        <button type="submit" class="button primary">
          Look up
        </button>
      </form>
      {user ? <User id={user} /> : <Empty>Enter an id, or follow one from Usage, Feedback or Audit.</Empty>}
    </>
  )
}

function User({ id }: { id: string }): VNode {
  const { admin } = useStore().client
  const state = useLoading((signal) => admin.user(id, { signal }), [id])
  return <Loaded from={state}>{(value) => <UserActions key={value.user} loaded={value} />}</Loaded>
}

function count(number: number, noun: string): string {
  return `${formatCount(number)} ${noun}${number === 1 ? '' : 's'}`
}

function describeAudit({ audit: { rows, keptUntil } }: UserState): string {
  return `The audit keeps ${count(rows, 'row')} about them${keptUntil ? ` until ${formatTime(keptUntil)} at the latest` : ''}.`
}

function UserActions({ loaded }: { loaded: UserState }): VNode {
  const [state, setState] = useState(loaded)
  const { admin } = useStore().client
  const { user, known, blocked, held, sessions, hiddenSessions } = state
  const [asking, setAsking] = useState<'block' | 'release' | 'erase'>()
  const [exported, setExported] = useState<string>()
  const [outcome, setOutcome] = useState('')
  const [problem, setProblem] = useState('')
  const close = (): void => setAsking(undefined)

  function attempt(action: Promise<void>): Promise<void> {
    setProblem('')
    setOutcome('')
    return action.catch((error) => setProblem(describeError(error)))
  }

  async function exportUser(): Promise<void> {
    const onProgress = (size: number): void => setExported(formatSize(size))
    onProgress(0)
    await attempt(admin.export(user).then((bytes) => downloadStream(bytes, `${user}.json`, onProgress)))
    setExported(undefined)
  }

  async function erase(): Promise<void> {
    const left = await admin.erase(user)
    const fate = left.held ? 'Their chats are only hidden from them, because of the hold.' : 'Their chats are erased.'
    const doubt = left.notRevoked
      ? ` The vendor of ${left.notRevoked.join(', ')} did not confirm that their tokens are revoked.`
      : ''
    setOutcome(`${fate} ${describeAudit(left)} Usage totals stay.${doubt}`)
    setState(left)
  }

  return (
    <section class="user" aria-label={user}>
      <h2>{user}</h2>
      {!known && <p class="banner">Nobody with this id has asked a question. Is it mistyped?</p>}
      <div role="status">{outcome && <p class="banner">{outcome}</p>}</div>
      {problem && <Problem>{problem}</Problem>}
      <Row
        title={count(sessions, 'chat')}
        note={
          hiddenSessions > 0
            ? `The hold keeps ${count(hiddenSessions, 'erased chat')} too.`
            : 'With their files and ratings.'
        }
      >
        <button type="button" class="button" disabled={exported !== undefined} onClick={exportUser}>
          {exported ? `Exporting… ${exported}` : 'Export'}
        </button>
        <button type="button" class="button" onClick={() => setAsking('erase')}>
          Erase
        </button>
      </Row>
      <Row title={blocked ? 'Blocked' : 'Not blocked'} note="A block refuses their requests and stops their answers.">
        <button
          type="button"
          class="button"
          onClick={() => (blocked ? attempt(admin.setBlocked(user, false).then(setState)) : setAsking('block'))}
        >
          {blocked ? 'Unblock' : 'Block'}
        </button>
      </Row>
      <Row
        title={held ? 'On hold' : 'Not on hold'}
        note="A hold outranks retention and every erasure. The user is not told."
      >
        <button
          type="button"
          class="button"
          onClick={() => (held ? setAsking('release') : attempt(admin.setHeld(user, true).then(setState)))}
        >
          {held ? 'Release' : 'Hold'}
        </button>
      </Row>
      <Row title="Audit" note={describeAudit(state)}>
        <a class="button" href={`#admin/audit/${encodeURIComponent(user)}`}>
          Show rows
        </a>
      </Row>
      {asking === 'block' && (
        <Confirm
          title="Block this user?"
          action="Block"
          onClose={close}
          onConfirm={() => admin.setBlocked(user, true).then(setState)}
        >
          <strong>{user}</strong> will be cut off within two seconds. Their chats stay.
        </Confirm>
      )}
      {asking === 'release' && (
        <Confirm
          title="Release the hold?"
          action="Release"
          onClose={close}
          onConfirm={() => admin.setHeld(user, false).then(setState)}
        >
          What was erased during the hold on <strong>{user}</strong> will be destroyed: {count(hiddenSessions, 'chat')}.
          This cannot be undone.
        </Confirm>
      )}
      {asking === 'erase' && (
        <Confirm title="Erase this user's data?" action="Erase" onClose={close} onConfirm={erase}>
          The chats, files, ratings and sign-ins of <strong>{user}</strong> will be erased.{' '}
          {held && 'The hold keeps the chats for you until it is released. '}Usage totals stay, and so do their rows in
          the audit, with their tool calls' arguments. This cannot be undone.
        </Confirm>
      )}
    </section>
  )
}

function Row({ title, note, children }: { title: string; note: string; children: ComponentChildren }): VNode {
  return (
    <div class="setting">
      <span>
        <strong>{title}</strong> <span class="quiet">{note}</span>
      </span>
      {children}
    </div>
  )
}
