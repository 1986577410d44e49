import { requireRecentNode } from '@millrace/service/node-version'

requireRecentNode()
void import('./program.ts')
