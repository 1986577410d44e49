import type { PartStatus } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { useStore } from '../../ui/chat-context.ts'
import { Loaded, useLoading } from '../../ui/loaded.tsx'
import { Verdict } from '../parts.tsx'

export function Status(): VNode {
  const { admin } = useStore().client
  const status = useLoading((signal) => admin.status({ signal }), [])
  return (
    <Loaded from={status}>
      {({ models, toolServers, collections }) => (
        <>
          <Parts title="Models" parts={models} />
          <Parts title="Tool servers" parts={toolServers} />
          <Parts title="Collections" parts={collections} />
          <div class="button-row">
            <span class="quiet">As the instance that replied last saw them.</span>
            <button type="button" class="button" onClick={status.reload}>
              Refresh
            </button>
          </div>
        </>
      )}
    </Loaded>
  )
}

function Parts({ title, parts }: { title: string; parts: PartStatus[] }): VNode {
  return (
    <section class="parts" aria-label={title}>
      <h2>{title}</h2>
      {parts.length === 0 && <p class="quiet">None is configured.</p>}
      {parts.map(({ name, ok, detail }) => (
        <p key={name}>
          <Verdict ok={ok}>
            {name}
            <span class="visually-hidden">{ok ? ' works' : ' has a fault'}</span>
          </Verdict>
          <span class="quiet">{detail}</span>
        </p>
      ))}
    </section>
  )
}
