import type { CollectionList, DocumentPage, DocumentState, PassagePage, Status } from '@millrace/protocol'
import { type Caller, counted, SettingsError } from '@millrace/service'
import { isOpenTo, mayUse } from '../access.ts'
import { ChatError, notFound } from '../errors.ts'
import { countVectors, readBytes } from '../store/document-content.ts'
import { findVersions, listDocuments, type StoredDocument, type Versions } from '../store/documents.ts'
import { countDocuments } from '../store/reports.ts'
import type { Sql } from '../store/schema.ts'
import { ownerOf } from '../store/usage.ts'
import type { Selection, Tool, ToolSource } from '../tools/tool.ts'
import { problemWith, watchedFolders } from './folders/folders.ts'
import { Indexing, type Surroundings } from './indexing.ts'
import { Search } from './search.ts'
import { searchTool } from './search-tool.ts'
import type { Collection, KnowledgeSettings } from './settings.ts'

const RESTART_MS = 30_000
const PAGE = 500
const MOST_PATH_BYTES = 1024

/**
 * The collections, reached as `chat.documents`. Each method takes the caller, and one who may not read a collection is
 * told the same as if it did not exist.
 *
 *     await chat.documents.add(caller, 'handbook', 'leave.docx', bytes)
 *     const { documents } = await chat.documents.list(caller, 'handbook')
 */
export class Documents implements ToolSource {
  readonly #surroundings: Surroundings
  #settings: KnowledgeSettings
  /** Gives nothing where there are no collections, or after a failure. */
  #indexing: Promise<Indexing | undefined> = Promise.resolve(undefined)
  #restart: NodeJS.Timeout | undefined

  /** Throws a `SettingsError` for a folder that cannot be read: a mistyped path must not pass for an empty one. */
  constructor(settings: KnowledgeSettings, surroundings: Surroundings) {
    requireFolders(settings)
    this.#surroundings = surroundings
    this.#settings = settings
    this.#replaceIndexing(settings)
  }

  get ready(): Promise<void> {
    return this.#indexing.then((indexing) => indexing?.ready)
  }

  /** New rules hold at once. Searches wait while the index takes in other folders or providers. */
  configure(settings: KnowledgeSettings): void {
    requireFolders(settings)
    const workOf = ({ collections, search }: KnowledgeSettings): string =>
      JSON.stringify([collections.map(({ key }) => key), watchedFolders(collections), search])
    if (workOf(settings) !== workOf(this.#settings)) this.#replaceIndexing(settings)
    this.#settings = settings
  }

  toolsFor(caller: Caller, selection?: Selection): Tool[] {
    const readable = this.#settings.collections.filter(
      (collection) => mayUse(caller, collection) && (selection?.documents?.includes(collection.name) ?? true),
    )
    return readable.length > 0 ? [searchTool(this.#settings, readable, () => this.#search(caller, readable))] : []
  }

  unusableFor(): string[] {
    return []
  }

  async collections(caller: Caller): Promise<CollectionList> {
    const own = this.#settings.collections.filter((one) => mayUse(caller, one) || mayWrite(caller, one))
    if (own.length === 0) return { collections: [] }
    const indexing = await this.#running()
    await indexing.catchUp()
    const collections = []
    for (const one of own) {
      collections.push({
        name: one.name,
        pending: await indexing.countPending(one.key),
        writable: mayWrite(caller, one),
      })
    }
    return { collections }
  }

  /** For an administrator: how far each collection that is open to the tenant has come. */
  async statusOf(tenant: string): Promise<Status['collections']> {
    const states = []
    for (const { name, key, path } of this.#settings.collections.filter((one) => isOpenTo(tenant, one))) {
      const indexing = await this.#indexing
      const { documents, failed } = await countDocuments(this.#surroundings.database.sql, key)
      const pending = (await indexing?.countPending(key)) ?? 0
      const fault = indexing ? path && problemWith({ path }) && 'its folder cannot be read' : 'its index has failed'
      const detail = fault || `${counted(documents, 'document')}, ${pending} pending, ${failed} failed`
      states.push({ name, ok: !fault && failed === 0, detail, documents, pending, failed })
    }
    return states
  }

  /** One page, by path. */
  async list(caller: Caller, name: string, cursor = ''): Promise<DocumentPage> {
    const { key } = this.#find(name, (one) => mayUse(caller, one) || mayWrite(caller, one))
    const indexing = await this.#running()
    await indexing.catchUp()
    const rows = await listDocuments(this.#sql(caller), key, Buffer.from(cursor, 'base64url').toString(), PAGE)
    const held = await indexing.thread.folders.holds(rows.map(({ path }) => ({ collection: key, path: path ?? '' })))
    const documents = await this.#describe(
      caller,
      rows.filter((_, index) => held[index]),
    )
    const last = rows[PAGE - 1]?.path
    return { documents, nextCursor: last ? Buffer.from(last).toString('base64url') : undefined }
  }

  /** Resolves once the bytes are stored. They are read and indexed afterwards. */
  async add(caller: Caller, name: string, given: string, bytes: Uint8Array): Promise<DocumentState> {
    const { key } = this.#writable(caller, name)
    const path = checkPath(given)
    const indexing = await this.#running()
    await indexing.intake.add({ collection: key, actor: ownerOf(caller) }, [{ path, bytes }])
    const versions = (await findVersions(this.#sql(caller), key, [path])).get(path)
    indexing.wake()
    const [state] = await this.#describe(caller, versions ? [versions.latest] : [])
    if (!state) throw notFound('document')
    return state
  }

  async remove(caller: Caller, name: string, path: string): Promise<void> {
    const origin = { collection: this.#writable(caller, name).key, actor: ownerOf(caller) }
    const indexing = await this.#running()
    if (!(await indexing.intake.remove(origin, [path.normalize()]))) throw notFound('document')
    indexing.wake()
  }

  #writable(caller: Caller, name: string): Collection {
    const collection = this.#find(name, (one) => mayUse(caller, one) || mayWrite(caller, one))
    if (mayWrite(caller, collection)) return collection
    const reason = collection.path
      ? 'follows a folder, so change the file there'
      : 'needs a scope that this token lacks'
    throw new ChatError('read_only_collection', `This collection ${reason}.`)
  }

  /** A file as it was added. */
  async file(caller: Caller, name: string, path: string): Promise<{ size: number; bytes: AsyncIterable<Buffer> }> {
    const { latest } = await this.#open(caller, name, path)
    return { size: latest.size, bytes: readBytes(this.#sql(caller), latest) }
  }

  /** A range of a document's passages, as the model is shown them. */
  async passages(caller: Caller, name: string, path: string, from: number, count: number): Promise<PassagePage> {
    const { search, latest, replaced: document = latest } = await this.#open(caller, name, path)
    const passages = (await search.passages(document, from, count)).map(({ ordinal, section, page, text }) => ({
      passage: ordinal,
      section: section || undefined,
      page: page ?? undefined,
      text,
    }))
    return { title: document.title, total: document.passages, passages }
  }

  async close(): Promise<void> {
    this.#replaceIndexing(undefined)
    await this.#indexing
  }

  async #open(caller: Caller, name: string, path: string): Promise<Versions & { search: Search }> {
    const collection = this.#find(name, (one) => mayUse(caller, one))
    const search = await this.#search(caller, [collection])
    const versions = await search.versions(collection, path)
    if (!versions) throw notFound('document')
    return { search, ...versions }
  }

  async #describe(caller: Caller, rows: StoredDocument[]): Promise<DocumentState[]> {
    const { embeddings, follower } = await this.#running()
    const begun = rows.filter((row) => row.status === 'read' && row.claimed_by !== '').map(({ id }) => id)
    const vectors = await countVectors(this.#sql(caller), begun, embeddings?.name ?? '')
    return rows.map((row) => {
      const { id, path, title, size, status, cause, passages } = row
      const isEmbedded = !embeddings || row.embedded_with === embeddings.name
      const isReady = status === 'read' && isEmbedded && row.revision <= follower.revisionOf(row.collection)
      return {
        path: path ?? '',
        state: status === 'failed' ? 'failed' : isReady ? 'ready' : 'indexing',
        ...(cause && { [status === 'failed' ? 'cause' : 'warning']: `${path} ${cause}.` }),
        size,
        addedAt: new Date(row.added_at).toISOString(),
        ...(status === 'read' && { title, passages }),
        ...(status === 'read' && embeddings && { embedded: isEmbedded ? passages : (vectors.get(id) ?? 0) }),
      }
    })
  }

  #find(name: string, isAllowed: (collection: Collection) => boolean): Collection {
    const collection = this.#settings.collections.find((one) => one.name === name)
    if (!collection || !isAllowed(collection)) throw notFound('collection')
    return collection
  }

  async #search(caller: Caller, collections: Collection[]): Promise<Search> {
    for (;;) {
      const current = this.#indexing
      const indexing = await this.#running()
      await indexing.ready
      if (current === this.#indexing)
        return new Search(indexing, this.#sql(caller), collections, this.#surroundings.logger)
    }
  }

  async #running(): Promise<Indexing> {
    const indexing = await this.#indexing
    if (!indexing) throw new ChatError('starting', 'The index of documents is not running. Try again in a moment.')
    return indexing
  }

  #sql(caller: Caller): Sql {
    return this.#surroundings.database.forCaller(ownerOf(caller)).sql
  }

  /** The old one closes first, so that the new one gets its file. */
  #replaceIndexing(settings: KnowledgeSettings | undefined): void {
    clearTimeout(this.#restart)
    const onFailure = (error: unknown): void => {
      this.#surroundings.logger.error({ err: error }, 'the document index failed, and will be started again')
      this.#replaceIndexing(undefined)
      this.#restart = setTimeout(() => this.#replaceIndexing(this.#settings), RESTART_MS).unref()
    }
    this.#indexing = this.#indexing.then(async (old) => {
      await old?.close()
      return settings?.collections.length ? new Indexing(settings, this.#surroundings, onFailure) : undefined
    })
  }
}

function requireFolders({ collections }: KnowledgeSettings): void {
  for (const { path, setting } of collections) {
    const problem = path && problemWith({ path })
    if (problem) throw new SettingsError(`${setting}: ${problem}`)
  }
}

/** A program that fills a collection need not be allowed to read it. */
function mayWrite(caller: Caller, { tenants, writeScopes = [] }: Collection): boolean {
  return mayUse(caller, { tenants, scopes: writeScopes })
}

/** macOS spells accents in names apart, and other systems together, so a path is stored one way. */
function checkPath(given: string): string {
  const path = given.normalize()
  const isPlain = !/[\p{Cc}\\]/u.test(path) && path.split('/').every((name) => !/^\.{0,2}$/.test(name))
  if (isPlain && Buffer.byteLength(path) <= MOST_PATH_BYTES) return path
  throw new ChatError(
    'invalid_path',
    `A path is names between forward slashes, with no "..", backslash or control character, in at most ${MOST_PATH_BYTES} bytes.`,
  )
}
