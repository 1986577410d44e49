import { userInfo } from 'node:os'
import { text } from 'node:stream/consumers'
import {
  pageJson,
  readAdminSettings,
  readIdentitySettings,
  readStoreSettings,
  readToolSettings,
  type TenantAdmin,
  usageCsv,
  usageJson,
} from '@millrace/engine'
import { administerStore } from '@millrace/engine/src/admin/from-store.ts'
import { parseExactJson } from '@millrace/protocol'
import type { AdminClient } from '@millrace/protocol/client'
import { readSettings } from '@millrace/service'
import { createClient, describeFailure, findConnection } from '../connection.ts'

export interface AccessOptions {
  url?: string
  tenant?: string
}

/** What an administrator can do, either through an API or directly on the store. */
export type Admin = Pick<AdminClient, keyof AdminClient>

export async function withAdmin({ url, tenant }: AccessOptions, work: (admin: Admin) => Promise<void>): Promise<void> {
  if (url ?? (tenant === undefined && process.env.MILLRACE_URL?.trim())) {
    const connection = findConnection(url)
    const { admin } = createClient(connection)
    return work(admin).catch((error) => Promise.reject(new Error(describeFailure(error, connection))))
  }
  const raw = readSettings(process.env)
  const store = readStoreSettings(raw)
  const signIns = () => ({ identity: readIdentitySettings(raw, store), tools: readToolSettings(raw) })
  const settings = { store, admin: readAdminSettings(raw), signIns }
  const { admin, close } = await administerStore(settings, { tenant, operator: operatorName() })
  await work(onStore(admin)).finally(close)
}

function onStore(admin: TenantAdmin): Admin {
  return {
    usage: async (query = {}) => parse(usageJson(await admin.usage(query))),
    usageCsv: async (query = {}) => new Blob([await text(usageCsv(await admin.usage(query)))]),
    feedback: async (query) => parse(pageJson(await admin.feedback({ limit: 50, ...query }))),
    audit: async (query) => parse(pageJson(await admin.audit({ limit: 50, ...query }))),
    status: () => admin.status(),
    user: (user) => admin.user(user),
    export: async (user) => ReadableStream.from(await admin.export(user)).pipeThrough(new TextEncoderStream()),
    erase: (user) => admin.erase(user),
    setBlocked: (user, isBlocked) => admin.setBlocked(user, isBlocked),
    setHeld: (user, isHeld) => admin.setHeld(user, isHeld),
  }
}

async function parse<Value>(pieces: AsyncIterable<string>): Promise<Value> {
  return parseExactJson(await text(pieces)) as Value
}

function operatorName(): string {
  try {
    return process.env.SUDO_USER || userInfo().username
  } catch {
    // A container may run under an id that has no name.
    return `uid ${process.getuid?.()}`
  }
}
