import { readIdentitySettings, readStoreSettings } from '@millrace/engine'
import { Identity } from '@millrace/engine/src/identity/identity.ts'
import { NOTICE_MINUTES } from '@millrace/engine/src/identity/signing-keys.ts'
import { openBesideApi } from '@millrace/engine/src/store/open.ts'
import { revokeKeys } from '@millrace/engine/src/store/personal-keys.ts'
import { readSettings } from '@millrace/service'

export async function rotateKey({ revoke = false }: { revoke?: boolean }): Promise<void> {
  const raw = readSettings(process.env)
  const store = readStoreSettings(raw)
  const settings = readIdentitySettings(raw, store)
  const database = await openBesideApi(store)
  try {
    const id = await new Identity(database, settings).keys.rotate({ revoke })
    if (revoke) await database.write({ changes: revokeKeys('all') })
    await database.file?.sync()
    console.log(
      revoke
        ? `The key ${id} signs from now on. All others are withdrawn. Every personal key is revoked.`
        : `The key ${id} is published, and signs within ${NOTICE_MINUTES} minutes.`,
    )
  } finally {
    await database.close()
  }
}
