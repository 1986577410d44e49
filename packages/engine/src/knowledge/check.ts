import type { Logger } from '@millrace/service'
import type { ToolCheck } from '../tools/settings.ts'
import { watchedFolders } from './folders/folders.ts'
import { FolderScanner } from './folders/scanner.ts'
import { READ_WITH_WARNING } from './intake.ts'
import { Embeddings, Reranker } from './providers.ts'
import { ReaderPool } from './reading/reader-pool.ts'
import type { KnowledgeSettings } from './settings.ts'

const SAMPLE = 'Is anybody there?'

/** Reads each folder's files and tries each provider. It leaves the store alone, so it is safe beside a running API. */
export async function checkDocuments(settings: KnowledgeSettings, logger: Logger): Promise<ToolCheck[]> {
  return (await Promise.all([checkFolders(settings, logger), checkProviders(settings)])).flat()
}

async function checkFolders({ collections }: KnowledgeSettings, logger: Logger): Promise<ToolCheck[]> {
  const folders = watchedFolders(collections)
  const scanner = new FolderScanner(folders)
  const readers = new ReaderPool()
  const checks: ToolCheck[] = []
  for (const [index, { problem, changed }] of (await scanner.scan()).changes.entries()) {
    const folder = folders[index]?.path
    let skipped = 0
    for (const finding of changed) {
      try {
        if ('skipped' in finding) throw new Error(finding.skipped)
        const { warning } = await readers.read(scanner.read(finding.realPath), finding.path)
        if (warning) logger.warn({ folder, path: finding.path, reason: warning }, READ_WITH_WARNING)
      } catch (error) {
        logger.warn({ folder, path: finding.path, reason: (error as Error).message }, 'document skipped')
        skipped++
      }
    }
    const counts = `${changed.length - skipped} indexed${skipped > 0 ? `, ${skipped} skipped` : ''}`
    checks.push({ name: `documents in ${folder}`, ok: !problem, detail: problem ?? counts })
  }
  await readers.close()
  return checks
}

async function checkProviders({ search: { embeddings, reranker }, connect }: KnowledgeSettings): Promise<ToolCheck[]> {
  if (!embeddings && !reranker) return []
  const dispatcher = connect()
  const { signal } = new AbortController()
  const check = (name: string, trial: Promise<unknown>): Promise<ToolCheck> =>
    trial.then(
      () => ({ name, ok: true, detail: 'answers' }),
      (error) => ({ name, ok: false, detail: error.message }),
    )
  const checks = await Promise.all([
    embeddings ? check('search.embeddings', new Embeddings(dispatcher, embeddings).ofQuery(SAMPLE, signal)) : [],
    reranker ? check('search.reranker', new Reranker(dispatcher, reranker).score(SAMPLE, [SAMPLE], signal)) : [],
  ])
  await dispatcher.destroy()
  return checks.flat()
}
