import { readSettings, runProgram } from '@millrace/service'
import { startRelay } from './relay.ts'

runProgram(async () => {
  const relay = await startRelay(readSettings(process.env))
  return { ...relay, reload: async () => relay.prepareReload(readSettings(process.env))() }
})
