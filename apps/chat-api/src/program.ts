import { readSettings, runProgram } from '@millrace/service'
import { startApi } from './server.ts'

runProgram(async () => {
  const api = await startApi(readSettings(process.env))
  return { ...api, reload: () => api.reload(readSettings(process.env)) }
})
