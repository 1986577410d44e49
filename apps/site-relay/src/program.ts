import { readSettings, runProgram } from '@millrace/service'
import { startRelay } from './relay.ts'

runProgram(() => startRelay(readSettings(process.env)))
