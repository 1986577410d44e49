import { readSettings, runProgram } from '@millrace/service'
import { startRelay } from './relay.ts'

runProgram(async () => (await startRelay(readSettings(process.env))).close)
