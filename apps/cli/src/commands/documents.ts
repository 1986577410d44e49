import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join, posix, relative, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDocumentName, isHidden } from '@millrace/engine/src/knowledge/reading/names.ts'
import { type Client, type DocumentState, RefusalError } from '@millrace/protocol/client'
import { createClient, describeFailure, findConnection } from '../connection.ts'
import { oneLine } from '../terminal/printable.ts'

interface Options {
  url?: string
}

const POLL_MS = 500
/** How the API refuses one file, and not the whole command. */
const FILE_FAULTS = ['body_too_large', 'invalid_path']

async function withClient({ url }: Options, work: (client: Client) => Promise<void>): Promise<void> {
  const connection = findConnection(url)
  await work(createClient(connection)).catch((error) => Promise.reject(new Error(describeFailure(error, connection))))
}

export function add(
  collection: string,
  given: string[],
  options: Options & { into?: string; wait: boolean },
): Promise<void> {
  const files = findFiles(given, options.into ?? '')
  return withClient(options, async (client) => {
    const sent = new Set<string>()
    for (const [path, file] of files) {
      showProgress(`Sending ${sent.size + 1} of ${files.size}`)
      try {
        sent.add((await client.putDocument(collection, path, readFileSync(file))).path)
      } catch (error) {
        const isOwnFault = error instanceof RefusalError ? FILE_FAULTS.includes(error.code) : 'syscall' in Object(error)
        if (!isOwnFault) throw error
        fail(`${path}: ${(error as Error).message}`)
      }
    }
    const ready = options.wait ? await awaitIndexing(client, collection, sent) : sent.size
    showProgress('')
    console.log(`${ready} of ${files.size} ${options.wait ? 'ready' : 'sent'}`)
  })
}

export function list(collection: string | undefined, options: Options): Promise<void> {
  return withClient(options, async (client) => {
    if (collection === undefined) {
      const { collections } = await client.listCollections()
      for (const { name, pending } of collections) console.log(oneLine(pending ? `${name} (${pending} pending)` : name))
      return
    }
    for await (const { state, path, cause, warning } of client.documents(collection)) {
      console.log(`${state.padEnd(9)}${oneLine(cause ?? warning ?? path)}`)
    }
  })
}

export function remove(collection: string, paths: string[], options: Options): Promise<void> {
  return withClient(options, async (client) => {
    for (const path of paths) {
      await client.deleteDocument(collection, path).catch((error) => {
        if (!(error instanceof RefusalError && error.code === 'not_found')) throw error
        fail(`${path}: ${error.message}`)
      })
    }
  })
}

/** By their paths in the collection: a file's name, or its place in a folder that was given. */
function findFiles(given: string[], into: string): Map<string, string> {
  const files = new Map<string, string>()
  for (const start of given) {
    const isFolder = statSync(start).isDirectory()
    for (const file of isFolder ? documentsIn(resolve(start)) : [resolve(start)]) {
      const place = isFolder ? relative(start, file).replaceAll(sep, '/') : basename(file)
      const path = posix.join(into.replace(/^\/+/, ''), place).normalize()
      if ((files.get(path) ?? file) !== file) throw new Error(`${files.get(path)} and ${file} would both be ${path}.`)
      files.set(path, file)
    }
  }
  if (files.size === 0) throw new Error('There are no documents there.')
  return files
}

function documentsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (isHidden(entry.name)) return []
    if (entry.isDirectory()) return documentsIn(path)
    return entry.isFile() && isDocumentName(entry.name) ? path : []
  })
}

/** Reports each failure as it comes, and gives the number of documents that are ready. */
async function awaitIndexing(client: Client, collection: string, paths: Set<string>): Promise<number> {
  for (;;) {
    const startedAt = performance.now()
    const own: DocumentState[] = []
    for await (const document of client.documents(collection)) if (paths.has(document.path)) own.push(document)
    for (const { path, cause } of own) if (cause && paths.delete(path)) fail(cause)
    const count = (wanted: DocumentState['state']): number => own.filter(({ state }) => state === wanted).length
    if (count('indexing') === 0) {
      showProgress('')
      for (const { warning } of own) if (warning) console.error(oneLine(warning))
      return count('ready')
    }
    const sum = (field: 'passages' | 'embedded'): number => own.reduce((total, one) => total + (one[field] ?? 0), 0)
    const embeds = own.some(({ embedded }) => embedded !== undefined)
    const vectors = embeds ? `, ${sum('embedded')} of ${sum('passages')} passages embedded` : ''
    showProgress(`Indexing: ${count('ready')} of ${paths.size} ready${vectors}`)
    // A large collection takes long to list, so it is asked less often.
    await sleep(POLL_MS + 5 * (performance.now() - startedAt))
  }
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`)
}

function fail(message: string): void {
  showProgress('')
  console.error(oneLine(message))
  process.exitCode = 1
}
