import type { PartStatus, Status } from '@millrace/protocol'
import { isOpenTo } from '../access.ts'
import type { ProviderHealth } from '../answer/provider-health.ts'
import type { Documents } from '../knowledge/documents.ts'
import type { Settings } from '../settings.ts'

/** The state of all that a tenant's users may be offered. It tries nothing, and tells what this instance has seen. */
export async function readStatus(
  tenant: string,
  { models, tools }: Settings,
  health: ProviderHealth,
  documents: Documents,
): Promise<Omit<Status, 'instanceId'>> {
  const describe = (model: Settings['models'][number]): PartStatus => {
    const failure = health.failureOf(model)
    const detail = failure ? `its provider's last call failed (${failure})` : 'no failure is known'
    return { name: model.name, ok: !failure, detail }
  }
  return {
    models: models.filter((model) => isOpenTo(tenant, model)).map(describe),
    toolServers: tools.serversOf(tenant),
    collections: await documents.statusOf(tenant),
  }
}
