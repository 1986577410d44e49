import { ConflictRetry } from './conflicts.ts'
import { Logs } from './log/logs.ts'
import { FileCaches } from './sessions/file-caches.ts'
import type { Database } from './store/database.ts'
import { Notices } from './store/notices.ts'

/** A database, with what one engine keeps in memory about it. */
export interface Store {
  database: Database
  notices: Notices
  logs: Logs
  conflicts: ConflictRetry
  files: FileCaches
}

export function createStore(database: Database): Store {
  const notices = new Notices(database.cluster)
  return {
    database,
    notices,
    logs: new Logs(database, notices),
    conflicts: new ConflictRetry(),
    files: new FileCaches(),
  }
}
