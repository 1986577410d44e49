import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { encodeEvent } from '@millrace/protocol'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { Api } from './api.ts'
import { nativeEncoder } from './encoders.ts'
import type { Stream } from './streams.ts'

/** Tells a caller's other tabs and devices what has changed. It is cut whenever it may have missed something. */
export function changeRoute({ notices, streams }: Api): Hono<ServiceEnv> {
  const listeners = new Map<string, Set<Stream>>()
  notices.subscribe((notice) => {
    if (notice.kind === 'missed') {
      for (const own of listeners.values()) for (const stream of own) stream.cut()
    } else if (notice.kind === 'changed') {
      for (const stream of listeners.get(notice.owner) ?? []) {
        if (stream.blocked) stream.cut()
        else stream.write(encodeEvent(notice.change))
      }
    }
  })

  return new Hono<ServiceEnv>().get('/events', (c) => {
    const owner = ownerOf(c.var.caller)
    streams.admit(c.var.caller)
    const own = listeners.get(owner) ?? new Set()
    const stream = streams.open(c.env.outgoing, c.var.caller, nativeEncoder, () => {
      own.delete(stream)
      if (own.size === 0) listeners.delete(owner)
    })
    listeners.set(owner, own.add(stream))
    if (!stream.blocked) stream.write(nativeEncoder.opening + encodeEvent({ type: 'ready', data: {} }))
    return RESPONSE_ALREADY_SENT
  })
}
