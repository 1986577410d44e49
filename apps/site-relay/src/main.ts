import { requireRecentNode } from '@millrace/service/node-version'

requireRecentNode()
// A SIGHUP must not end the process while its code loads. The settings are read after that.
process.on('SIGHUP', () => {})
void import('./program.ts')
