import { type Logger, SettingsError } from '@millrace/service'
import { mayUse } from '../../access.ts'
import type { ToolCheck, ToolLimits } from '../settings.ts'
import type { ToolSource } from '../tool.ts'
import { problemWith } from './folders.ts'
import { IndexThread } from './index-thread.ts'
import { searchTool } from './search-tool.ts'
import type { FolderSettings } from './settings.ts'

/** Throws a `SettingsError` for a folder that cannot be read: a mistyped path must not pass for an empty one. */
export function openDocuments(folders: FolderSettings[], limits: ToolLimits, logger: Logger): ToolSource {
  for (const folder of folders) {
    const problem = problemWith(folder)
    if (problem) throw new SettingsError(`${folder.setting}: ${problem}`)
  }
  const thread = new IndexThread(folders, logger)
  return {
    ready: thread.firstScan.then(() => {}),
    toolsFor(caller, selection) {
      const readable = folders.flatMap((folder, index) =>
        mayUse(caller, folder) && (selection?.documents?.includes(folder.name) ?? true) ? index : [],
      )
      return readable.length > 0 ? [searchTool((query) => thread.search(query, readable), folders, limits)] : []
    },
    unusableFor: () => [],
    close: () => thread.close(),
  }
}

export async function checkFolders(folders: FolderSettings[], logger: Logger): Promise<ToolCheck[]> {
  if (folders.length === 0) return []
  const thread = new IndexThread(folders, logger)
  const scan = await thread.firstScan
  await thread.close()
  return folders.map((folder, index) => {
    const name = `documents in ${folder.path}`
    const problem = problemWith(folder)
    if (problem || !scan) return { name, ok: false, detail: problem ?? 'indexing failed' }
    const skipped = scan.skipped.filter((skip) => skip.folder === index).length
    return { name, ok: true, detail: `${scan.documents[index]} indexed${skipped > 0 ? `, ${skipped} skipped` : ''}` }
  })
}
