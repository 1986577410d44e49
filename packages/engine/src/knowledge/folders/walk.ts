import { readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { MB, READING_LIMITS } from '../reading/limits.ts'
import { isDocumentName, isHidden } from '../reading/names.ts'

interface Place {
  /** Relative to the folder, with forward slashes. */
  path: string
  realPath: string
}

export interface FoundFile extends Place {
  size: number
  /** Changes whenever the content may have. */
  stamp: string
}

export type Finding = FoundFile | { path: string; skipped: string }

/**
 * Finds each document below `root` once. Folders in `otherRoots` have access rules of their own, so what lies in one
 * that is inside `root` is left to it, even where a link leads there. All roots are real paths.
 */
export function* walk(root: string, otherRoots: string[]): Generator<Finding> {
  const inner = otherRoots.filter((other) => other !== root && contains(root, other))
  const seen = new Set<string>()
  const links: Place[] = []

  function* visit({ path, realPath }: Place, isLink = false): Generator<Finding> {
    try {
      const target = isLink ? realpathSync.native(realPath) : realPath
      if (!contains(root, target)) throw new Error('it is a link to somewhere outside the folder')
      if (seen.has(target) || inner.some((other) => contains(other, target))) return
      seen.add(target)
      const stats = statSync(target)
      if (stats.isDirectory()) {
        if (!isLink || !isHidden(basename(target))) yield* list({ path, realPath: target })
      } else if (stats.isFile() && isDocumentName(target) && !isHidden(basename(target))) {
        const { fileBytes } = READING_LIMITS
        if (stats.size > fileBytes)
          throw new Error(`it is larger than ${fileBytes / MB} MB. Split it into smaller files`)
        yield { path, realPath: target, size: stats.size, stamp: `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}` }
      }
    } catch (error) {
      // Node gives U+FFFD for such bytes, and then finds no file of that name.
      const isMisnamed = path.includes('\ufffd') && (error as NodeJS.ErrnoException).code === 'ENOENT'
      yield { path, skipped: isMisnamed ? 'its name is not in UTF-8. Rename it' : (error as Error).message }
    }
  }

  function* list(folder: Place): Generator<Finding> {
    for (const entry of readdirSync(folder.realPath, { withFileTypes: true })) {
      const { name } = entry
      if (isHidden(name)) continue
      const place = { path: folder.path ? `${folder.path}/${name}` : name, realPath: join(folder.realPath, name) }
      if (entry.isSymbolicLink()) links.push(place)
      else if (entry.isDirectory() || isDocumentName(name)) yield* visit(place)
    }
  }

  yield* visit({ path: '', realPath: root })
  // Links come last, so that a file with two names is cited by its own.
  for (const link of links) yield* visit(link, true)
}

export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep)
}
