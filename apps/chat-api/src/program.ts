import { readSettings, runProgram } from '@millrace/service'
import { startApi } from './chat-api.ts'

runProgram(async () => (await startApi(readSettings(process.env))).close)
