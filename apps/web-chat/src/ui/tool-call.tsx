import { type ToolUpdate, visibleJson } from '@millrace/protocol/client'
import { Ban, CircleAlert, CircleCheck, LoaderCircle, ShieldQuestion } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CodeBlock } from '../markdown/code-block.tsx'
import { useChat } from './chat-context.ts'
import { Fold } from './fold.tsx'

const STATES = {
  running: { icon: <LoaderCircle class="spin" />, verb: 'Running' },
  succeeded: { icon: <CircleCheck />, verb: 'Used' },
  failed: { icon: <CircleAlert class="failed" />, verb: 'Failed:' },
  denied: { icon: <Ban />, verb: 'Denied:' },
}

export function ToolCall({ answerId, call }: { answerId: string; call: ToolUpdate }): VNode {
  if (call.status === 'awaiting_approval') return <Approval answerId={answerId} call={call} />
  const { icon, verb } = STATES[call.status]
  const progress = call.status === 'running' ? call.progress : undefined
  const summary = (
    <>
      {icon}
      <span>
        {verb} <strong>{call.name}</strong> {progress?.message}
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

function Approval({ answerId, call }: { answerId: string; call: ToolUpdate }): VNode {
  const chat = useChat()
  const [decided, setDecided] = useState(false)
  async function decide(approve: boolean): Promise<void> {
    setDecided(true)
    setDecided(await chat.attempt(chat.client.decide(answerId, { callId: call.callId, approve })))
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
        {deadline && <span class="quiet">Denied at {deadline} unless you decide</span>}
        <button type="button" class="button" disabled={decided} onClick={() => decide(false)}>
          Deny
        </button>
        <button type="button" class="button primary" disabled={decided} onClick={() => decide(true)}>
          Approve
        </button>
      </div>
    </fieldset>
  )
}
