import { readSettings, runProgram } from '@millrace/service'
import { startApi } from './server.ts'

runProgram(() => startApi(readSettings(process.env)))
