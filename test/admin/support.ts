import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@millrace/protocol/client'

export const ADMIN_SCOPE = 'millrace:admin'
export const adminConfig = { admin: { scopes: [ADMIN_SCOPE] } }

/** A tenant of its own, whose administrator "root" speaks to `adminUrl`. */
export async function newTenant(stack, adminUrl = stack.url, name = randomUUID()) {
  const root = await (await stack.user({ tenant: name, sub: 'root', scope: ADMIN_SCOPE })).at(adminUrl)
  return {
    name,
    root,
    admin: new Client({ url: adminUrl, token: root.token }).admin,
    user: (sub, claims) => stack.user({ tenant: name, sub, ...claims }),
  }
}

/** Whether the store has this text in a conversation, or for SQLite anywhere in its files. */
export async function isStored(stack, text) {
  if (stack.databaseUrl) {
    const texts = 'select message as text from questions union all select entries from log_parts'
    return (await stack.query(`${texts} union all select title from sessions`)).some((row) => row.text.includes(text))
  }
  const files = readdirSync(stack.dataDir).filter((name) => name.startsWith('millrace.db'))
  return files.some((name) => readFileSync(join(stack.dataDir, name)).includes(text))
}
