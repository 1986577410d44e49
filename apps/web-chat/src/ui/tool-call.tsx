import { type ToolUpdate, visibleJson } from '@millrace/protocol/client'
import { Ban, CircleAlert, CircleCheck, CircleHelp, Clock, KeyRound, LoaderCircle, ShieldQuestion } from 'lucide-preact'
import type { VNode } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import { CodeBlock } from '../markdown/code-block.tsx'
import { useStore } from './chat-context.ts'
import { ClickGuard } from './click-guard.ts'
import { Fold } from './fold.tsx'

const STATES: Record<
  Exclude<ToolUpdate['status'], 'awaiting_approval' | 'awaiting_sign_in'> | NonNullable<ToolUpdate['cause']>,
  { icon: VNode; verb: string; note?: string }
> = {
  running: { icon: <LoaderCircle class="spin" />, verb: 'Running' },
  awaiting_client: { icon: <Clock />, verb: 'Waiting for the app to run' },
  succeeded: { icon: <CircleCheck />, verb: 'Used' },
  failed: { icon: <CircleAlert class="failed" />, verb: 'Failed:' },
  denied: { icon: <Ban />, verb: 'Denied:' },
  unknown_outcome: {
    icon: <CircleHelp class="failed" />,
    verb: 'Outcome unknown:',
    note: 'may have run. Check before you repeat it.',
  },
  approval_expired: { icon: <Clock />, verb: 'Not run:', note: 'was not approved before its time ran out.' },
  answer_ended: { icon: <Ban />, verb: 'Not run:', note: 'was still waiting when the answer ended.' },
}

const SIGN_IN = /__sign_in$/
const LATE_SIGN_IN = { ...STATES.approval_expired, note: 'was not finished before its time ran out.' }

/** One for all cards: when one is decided, the next appears or moves to where it was. */
const guard = new ClickGuard()

export function ToolCall({ answerId, call }: { answerId: string; call: ToolUpdate }): VNode {
  if (call.status === 'awaiting_approval') return <Approval answerId={answerId} call={call} />
  if (call.status === 'awaiting_sign_in') return <SignIn answerId={answerId} call={call} />
  const isLateSignIn = call.cause === 'approval_expired' && SIGN_IN.test(call.name)
  const { icon, verb, note } = isLateSignIn ? LATE_SIGN_IN : STATES[call.cause ?? call.status]
  const progress = call.status === 'running' ? call.progress : undefined
  const summary = (
    <>
      {icon}
      <span>
        {verb} <strong>{call.name}</strong> {note ?? progress?.message}
      </span>
      {progress?.total ? <progress aria-label="Progress" value={progress.progress} max={progress.total} /> : null}
    </>
  )
  return (
    <Fold summary={summary}>
      <Arguments call={call} />
      {call.result && <CodeBlock code={call.result} info="result" />}
    </Fold>
  )
}

function Arguments({ call }: { call: ToolUpdate }): VNode {
  return <CodeBlock code={visibleJson(call.arguments ?? {}, 2)} info="json" />
}

function SignIn({ answerId, call }: { answerId: string; call: ToolUpdate }): VNode {
  const store = useStore()
  const server = call.name.replace(SIGN_IN, '')
  return (
    <fieldset class="approval" aria-label={`Sign-in to ${server}`}>
      <p>
        <KeyRound />
        <span>
          To go on, sign in to <strong>{server}</strong> at {call.url && new URL(call.url).host}.
        </span>
      </p>
      <label class="field quiet">
        If its last page shows a code, paste it here
        <input
          autocomplete="off"
          onChange={({ currentTarget: { value } }) => value && store.attempt(store.client.finishSignIn(value))}
        />
      </label>
      <div class="button-row">
        <button
          type="button"
          class="button"
          onClick={() => store.attempt(store.conversation.value.decide(answerId, call.callId, false))}
        >
          Not now
        </button>
        <a class="button primary" href={call.url} target="_blank" rel="noopener noreferrer">
          Sign in
        </a>
      </div>
    </fieldset>
  )
}

function Approval({ answerId, call }: { answerId: string; call: ToolUpdate }): VNode {
  const store = useStore()
  const [decided, setDecided] = useState(false)
  useLayoutEffect(() => {
    guard.rest()
    return () => guard.rest()
  }, [])
  const disabled = decided || guard.resting.value
  async function decide(event: MouseEvent, approve: boolean): Promise<void> {
    if (decided || !guard.takes(event)) return
    setDecided(true)
    setDecided(await store.attempt(store.conversation.value.decide(answerId, call.callId, approve)))
  }
  const deadline = call.expiresAt && new Date(call.expiresAt).toLocaleTimeString(undefined, { timeStyle: 'short' })
  return (
    <fieldset class="approval" aria-label={`Approval for ${call.name}`}>
      <p>
        <ShieldQuestion />
        <span>
          Allow <strong>{call.name}</strong> to run?
        </span>
      </p>
      <Arguments call={call} />
      <div class="button-row">
        {deadline && <span class="quiet">Waits until {deadline}</span>}
        <button type="button" class="button" aria-disabled={disabled} onClick={(event) => decide(event, false)}>
          Deny
        </button>
        <button type="button" class="button primary" aria-disabled={disabled} onClick={(event) => decide(event, true)}>
          Approve
        </button>
      </div>
    </fieldset>
  )
}
