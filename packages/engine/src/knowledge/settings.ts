import { basename, resolve } from 'node:path'
import { type RawSettings, SettingsError } from '@millrace/service'
import type { Dispatcher } from 'undici'
import { z } from 'zod'
import { type Access, accessShape } from '../access.ts'
import type { ProviderSettings } from '../model/provider-settings.ts'
import { findProvider } from '../model/settings.ts'

/** Starts the key of a collection that follows a folder. */
export const FOLDER_KEY = 'folder:'

const collectionSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { path: value } : value),
  z.strictObject({
    path: z.string().min(1).optional(),
    name: z.string().min(1).optional(),
    writeScopes: z.array(z.string()).optional(),
    url: z
      .string()
      .trim()
      .regex(/^https?:\/\/[^/{}]+(\/|$)/i, 'must start with http:// or https:// and a host')
      .regex(/^([^{}]|\{(path|stem|page)\})*$/, 'may hold {path}, {stem} and {page}, and no other braces')
      .optional(),
    ...accessShape,
  }),
)

const documentsSchema = z.preprocess(
  (value) => (Array.isArray(value) ? value : value ? [value] : []),
  z.array(collectionSchema),
)

const serviceShape = {
  provider: z.string().optional(),
  model: z.string().min(1),
  timeoutSeconds: z.number().positive().max(600).default(5),
}

const searchSchema = z.strictObject({
  embeddings: z
    .strictObject({ ...serviceShape, queryPrefix: z.string().default(''), passagePrefix: z.string().default('') })
    .optional(),
  reranker: z.strictObject(serviceShape).optional(),
})

export interface Collection extends Access {
  name: string
  /** Its name in the store. A folder's is its path, so that renaming one never gives its files another's rule. */
  key: string
  /** The folder that it follows. Without one, it is filled through the API. */
  path?: string | undefined
  /** Goes before each cited path, to tell collections apart. */
  prefix: string
  writeScopes?: string[] | undefined
  /** Where a document is on the web, as a template. */
  url?: string | undefined
  /** The setting that named it, for messages. */
  setting: string
}

export interface ServiceSettings {
  provider: ProviderSettings
  model: string
  timeoutSeconds: number
}

export interface SearchSettings {
  embeddings?: (ServiceSettings & { queryPrefix: string; passagePrefix: string }) | undefined
  reranker?: ServiceSettings | undefined
}

export interface KnowledgeSettings {
  collections: Collection[]
  search: SearchSettings
  limits: { maxResultLength: number; timeoutSeconds: number }
  /** Makes a dispatcher that honours the proxy settings. */
  connect(): Dispatcher
}

export function isRestricted({ tenants, scopes }: Access): boolean {
  return Boolean(tenants ?? scopes)
}

/** With several collections, each one's name goes before its paths, so that no two documents share a citation. */
export function readCollections(raw: RawSettings): Collection[] {
  const { MILLRACE_KNOWLEDGE_DIR: variable } = raw.env(z.object({ MILLRACE_KNOWLEDGE_DIR: z.string().optional() }))
  const all = raw
    .section('documents', documentsSchema.prefault([]))
    .map((entry, index) => ({ ...entry, path: entry.path && resolve(entry.path), setting: `documents[${index}]` }))
  // The variable has no access rule, so it must not open a folder that the file limits.
  if (variable && !all.some(({ path }) => path === resolve(variable))) {
    all.push({ path: resolve(variable), setting: 'MILLRACE_KNOWLEDGE_DIR' })
  }
  const taken = new Set<string>()
  for (const { name, path, writeScopes, setting } of all) {
    if (path && writeScopes) throw new SettingsError(`${setting}.writeScopes: a folder is filled from its path alone`)
    if (path) continue
    if (!name) throw new SettingsError(`${setting}: needs a path, or a name and writeScopes`)
    if (!writeScopes) throw new SettingsError(`${setting}: needs a path, or the writeScopes of those who may fill it`)
    if (/^\.+$|[/\\]/.test(name)) throw new SettingsError(`${setting}.name: must have no slash, and more than dots`)
    if (taken.has(name)) throw new SettingsError(`${setting}.name: another collection has this name`)
    taken.add(name)
  }
  return all.map((entry) => {
    const { path, name = basename(path ?? '') } = entry
    if (!path) return { ...entry, name, key: `api:${name}`, prefix: `${name}/` }
    const wanted = name.replaceAll('/', '-')
    let unique = wanted
    for (let count = 2; taken.has(unique); count++) unique = `${wanted}-${count}`
    taken.add(unique)
    // Entries for one folder share its documents, but one with no rule gets none of a restricted folder's.
    const isShut = !isRestricted(entry) && all.some((other) => other.path === path && isRestricted(other))
    const prefix = all.length > 1 || entry.name ? `${unique}/` : ''
    return { ...entry, name: unique, key: `${FOLDER_KEY}${isShut ? 'shut:' : ''}${path}`, prefix }
  })
}

export function readSearchSettings(raw: RawSettings): SearchSettings {
  const { embeddings, reranker } = raw.section('search', searchSchema.prefault({}))
  return {
    embeddings: embeddings && { ...embeddings, provider: findProvider(raw, 'search.embeddings', embeddings.provider) },
    reranker: reranker && { ...reranker, provider: findProvider(raw, 'search.reranker', reranker.provider) },
  }
}

/** The address that a collection maps a document to. With no `{path}` or `{stem}` in it, the path is added to its end. */
export function urlOf({ url }: Collection, path: string, page: number | null): string | undefined {
  if (!url) return undefined
  const encoded = path.split('/').map(encodeURIComponent).join('/')
  const values = { path: encoded, stem: encoded.replace(/\.\w+$/, ''), page: String(page ?? 1) }
  const template = /\{(path|stem)\}/.test(url) ? url : `${url.replace(/\/$/, '')}/{path}`
  return template.replace(/\{(\w+)\}/g, (_, name: keyof typeof values) => values[name])
}
