import { opendirSync, realpathSync } from 'node:fs'
import { type Collection, isRestricted } from '../settings.ts'
import { contains } from './walk.ts'

export interface WatchedFolder {
  key: string
  path: string
  /** Whether it is limited to some tenants or scopes. */
  isRestricted: boolean
}

export interface LocatedFolder extends WatchedFolder {
  realPath: string
}

/** Each folder once, though it may be listed for several rules. */
export function watchedFolders(collections: Collection[]): WatchedFolder[] {
  const folders = new Map<string, WatchedFolder>()
  for (const { key, path, ...access } of collections) {
    if (path) folders.set(key, { key, path, isRestricted: isRestricted(access) })
  }
  return [...folders.values()]
}

/** Why a folder cannot be read, if that is so. */
export function problemWith({ path }: { path: string }): string | undefined {
  try {
    opendirSync(path).closeSync()
    return undefined
  } catch (error) {
    return `${path} is not a folder that can be read (${(error as NodeJS.ErrnoException).code})`
  }
}

/** A folder whose link has gone keeps its last real path, so that its rule still guards the files there. */
export function realPathOf({ path, realPath }: LocatedFolder): string {
  try {
    return realpathSync.native(path)
  } catch {
    return realPath
  }
}

/**
 * The restricted folder whose files a folder with no rule would open to everyone, by being another name for it or a
 * link into it. A folder that is plainly listed inside another is meant as an exception.
 */
export function guardOf(folder: LocatedFolder, all: LocatedFolder[]): LocatedFolder | undefined {
  if (folder.isRestricted) return undefined
  return all.find(
    ({ isRestricted, path, realPath }) =>
      isRestricted &&
      contains(realPath, folder.realPath) &&
      (realPath === folder.realPath || !contains(path, folder.path)),
  )
}
