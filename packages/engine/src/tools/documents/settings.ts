import { basename, resolve } from 'node:path'
import { z } from 'zod'
import { type Access, accessShape } from '../../access.ts'
import type { IndexedFolder } from './folders.ts'

const folderSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { path: value } : value),
  z.strictObject({ path: z.string().min(1), name: z.string().min(1).optional(), ...accessShape }),
)

export const documentsSchema = z.preprocess(
  (value) => (Array.isArray(value) ? value : value ? [value] : []),
  z.array(folderSchema),
)

export interface FolderSettings extends IndexedFolder, Access {
  name: string
  /** The setting that named this folder, for messages. */
  setting: string
}

/** With several folders, each one's name goes before its paths, so that no two documents share a citation. */
export function foldersOf(configured: z.output<typeof documentsSchema>, knowledgeDir?: string): FolderSettings[] {
  const all = configured.map((folder, index) => ({ ...folder, setting: `documents[${index}]` }))
  // The variable has no access rule, so it must not open a folder that the file limits.
  if (knowledgeDir && !all.some(({ path }) => resolve(path) === resolve(knowledgeDir))) {
    all.push({ path: knowledgeDir, setting: 'MILLRACE_KNOWLEDGE_DIR' })
  }
  const taken = new Set<string>()
  return all.map(({ name, path, ...folder }) => {
    const wanted = (name ?? basename(resolve(path))).replaceAll('/', '-')
    let unique = wanted
    for (let count = 2; taken.has(unique); count++) unique = `${wanted}-${count}`
    taken.add(unique)
    const isRestricted = Boolean(folder.tenants ?? folder.scopes)
    return {
      ...folder,
      name: unique,
      isRestricted,
      path: resolve(path),
      prefix: all.length > 1 || name ? `${unique}/` : '',
    }
  })
}
