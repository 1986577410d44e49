import type { Tool } from '../tools/tool.ts'
import type { Job } from './job.ts'
import type { Services } from './services.ts'

export function offeredTools({ tools }: Services, { caller, cannotApprove }: Job): Tool[] {
  const allowed = tools.toolsFor(caller)
  return cannotApprove ? allowed.filter((tool) => !tool.needsApproval) : allowed
}
