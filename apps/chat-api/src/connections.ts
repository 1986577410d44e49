import { isDeepStrictEqual } from 'node:util'
import {
  checkAssistants,
  createCatalog,
  createToolbox,
  type Documents,
  type FunctionTool,
  type Identity,
  requirePrices,
  type Settings,
  type ToolSettings,
} from '@millrace/engine'
import type { Logger } from '@millrace/service'
import type { ApiSettings } from './config.ts'

interface Closable {
  close(): Promise<void>
}

/** The connections to providers and tool servers that were opened for one reading of the settings. */
export interface Connected {
  config: ApiSettings
  /** The engine's settings, which use these connections. */
  settings: Settings
  parts: Closable[]
}

/** What outlives a reload, and every toolbox is given. */
export interface Lasting {
  functions: FunctionTool[]
  documents: Documents
  identity: Identity
  logger: Logger
}

/** Opens the connections that settings call for. After a reload, old and new ones are open side by side. */
export class Connections {
  readonly #lasting: Lasting
  readonly #open = new Set<Closable>()
  readonly #closing = new Map<Closable, Promise<void>>()

  constructor(lasting: Lasting) {
    this.#lasting = lasting
  }

  /** Tool servers whose settings have not changed are taken from `previous`. */
  open(config: ApiSettings, previous?: Connected): Connected {
    const { functions, documents, identity, logger } = this.#lasting
    const { store: _store, graceMs: _graceMs, web: _web, ...policy } = config
    const catalog = createCatalog(config.models)
    const { models } = catalog
    const tools =
      previous && haveSameServers(previous.config.tools, config.tools)
        ? previous.settings.tools
        : createToolbox(config.tools, logger, functions, documents, identity)
    for (const { capacity } of models) capacity.server?.discover()
    this.#open.add(catalog).add(tools)
    return { config, settings: { ...policy, models, tools, identity }, parts: [catalog, tools] }
  }

  /** Closes the parts of `unused` that `kept` does not share. */
  async release(unused: Connected, kept: Connected): Promise<void> {
    await Promise.all(unused.parts.filter((part) => !kept.parts.includes(part)).map((part) => this.#closeOnce(part)))
  }

  async close(): Promise<void> {
    await Promise.all([...this.#closing.values(), ...[...this.#open].map((part) => this.#closeOnce(part))])
  }

  async #closeOnce(part: Closable): Promise<void> {
    if (!this.#open.delete(part)) return
    const closing = part.close().finally(() => this.#closing.delete(part))
    this.#closing.set(part, closing)
    await closing
  }
}

/** Throws a `SettingsError` for sections that do not fit together. It connects to nothing. */
export function requireFit(config: ApiSettings, functions: FunctionTool[]): void {
  const { models, close } = createCatalog(config.models)
  void close()
  requirePrices(config.budgets, models)
  checkAssistants(config.assistants, models, config.tools, functions)
}

function haveSameServers(one: ToolSettings, other: ToolSettings): boolean {
  return isDeepStrictEqual([one.servers, one.limits], [other.servers, other.limits])
}
