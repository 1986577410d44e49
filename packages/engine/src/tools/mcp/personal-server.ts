import type { Caller, Logger } from '@millrace/service'
import type { FetchLike } from '@modelcontextprotocol/client'
import { LRUCache } from 'lru-cache'
import type { Dispatcher } from 'undici'
import { untilAborted } from '../../abort.ts'
import { mayUse } from '../../access.ts'
import type { Identity } from '../../identity/identity.ts'
import type { ToolCheck, ToolLimits } from '../settings.ts'
import type { Selection, Tool } from '../tool.ts'
import { Authorizer, explain, type Grant, knock } from './authorizer.ts'
import { SIGN_IN, withAssertion, withGrant } from './credentials.ts'
import { boundedFetch, personalEndpoint } from './http.ts'
import { McpServer } from './server.ts'
import type { RemoteServerSettings } from './settings.ts'
import { toolName } from './tool-name.ts'

const IDLE_MS = 10 * 60_000
/** While the server is too slow for some caller, the others wait only this long for their first list. */
const SHORT_WAIT_MS = 500
const SLOW_FOR_MS = 30_000

/** One caller's connection. It is closed once it has left the cache and nothing uses it. */
interface Entry {
  server: McpServer
  uses: number
  isEvicted: boolean
}

/** A server that is told who calls. Each caller has their own connection, session and list of tools. */
export class PersonalServer {
  readonly name: string
  /** The state of the connection of the caller who was served last. */
  status: Pick<ToolCheck, 'ok' | 'detail'> = { ok: true, detail: 'no caller has used it yet' }
  readonly authorizer: Authorizer | undefined
  readonly #settings: RemoteServerSettings
  readonly #limits: ToolLimits
  readonly #fetch: FetchLike
  readonly #identity: Identity
  readonly #logger: Logger
  readonly #entries: LRUCache<string, Entry>
  /** Those that have left the cache too, until they have closed. */
  readonly #open = new Set<McpServer>()
  #slowUntil = 0

  constructor(
    settings: RemoteServerSettings,
    defaults: ToolLimits,
    dispatcher: Dispatcher,
    identity: Identity,
    logger: Logger,
  ) {
    this.name = settings.name
    this.#settings = settings
    this.#limits = { ...defaults, ...(settings as Partial<ToolLimits>) }
    this.#fetch = boundedFetch(defaults.maxResponseBytes, dispatcher)
    this.#identity = identity
    this.#logger = logger
    this.authorizer = settings.identity === 'oauth' ? new Authorizer(settings, this.#fetch) : undefined
    this.#entries = new LRUCache({
      max: defaults.callerConnections,
      ttl: IDLE_MS,
      ttlResolution: 0,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (entry) => {
        entry.isEvicted = true
        this.#closeIfUnused(entry)
      },
    })
  }

  isFor(caller: Caller, { tools }: Selection = {}): boolean {
    const { name } = this.#settings
    return (
      mayUse(caller, this.#settings) && (tools?.some((tool) => tool === name || tool.startsWith(`${name}__`)) ?? true)
    )
  }

  /** Lists the caller's tools, unless that was done lately. A server that fails has none. */
  async toolsFor(caller: Caller, selection?: Selection): Promise<Tool[]> {
    const { authorizer } = this
    const findGrant = async () => authorizer && this.#identity.grants.find(caller, authorizer)
    let grant = await findGrant()
    let tools: Tool[] = []
    if (grant || !authorizer) {
      tools = await this.#use(caller, grant, (server) =>
        this.#list(server).then(() => server.toolsFor(caller, selection)),
      )
      // Listing may have shown the tokens to be of no more use.
      if (tools.length === 0) grant = await findGrant()
    }
    if (!authorizer || (grant && !grant.wantedScope)) return tools
    const signIn = this.#signInTool(caller, authorizer)
    return [...tools.filter(({ name }) => name !== signIn.name), signIn]
  }

  async close(): Promise<void> {
    this.#entries.clear()
    await Promise.all([...this.#open].map((server) => server.close()))
  }

  async #list(server: McpServer): Promise<void> {
    const isSlow = performance.now() < this.#slowUntil
    const waitMs = isSlow ? SHORT_WAIT_MS : Math.ceil(this.#limits.connectTimeoutSeconds * 1000)
    await untilAborted(server.freshen(), AbortSignal.timeout(waitMs)).catch(() => {
      if (!isSlow) this.#slowUntil = performance.now() + SLOW_FOR_MS
    })
    this.status = server.status
  }

  async #use<Result>(
    caller: Caller,
    grant: Grant | undefined,
    work: (server: McpServer) => Promise<Result>,
  ): Promise<Result> {
    // All that the server is told of the caller, since its list and its session may depend on any of it.
    const key = JSON.stringify([caller.tenant, caller.user, grant?.id ?? caller.scopes])
    let entry = this.#entries.get(key)
    if (!entry) {
      entry = { server: this.#connect(caller, grant), uses: 0, isEvicted: false }
      this.#entries.set(key, entry)
    }
    entry.uses++
    try {
      return await work(entry.server)
    } finally {
      entry.uses--
      this.#closeIfUnused(entry)
    }
  }

  #connect(caller: Caller, grant: Grant | undefined): McpServer {
    const { authorizer } = this
    const fetch =
      authorizer && grant
        ? withGrant(this.#fetch, this.#identity, caller, authorizer, grant.id)
        : withAssertion(this.#fetch, this.#identity, caller, this.#settings.url)
    // A tool outlives its connection, as during the wait for an approval, so each call finds the current one.
    const server = new McpServer(
      this.#settings,
      this.#limits,
      personalEndpoint(this.#settings, fetch),
      this.#logger,
      (request, context) => this.#use(caller, grant, (current) => current.call(request, context)),
    )
    this.#open.add(server)
    return server
  }

  #closeIfUnused({ server, uses, isEvicted }: Entry): void {
    if (isEvicted && uses === 0) void server.close().finally(() => this.#open.delete(server))
  }

  #signInTool(caller: Caller, authorizer: Authorizer): Tool {
    const { server } = authorizer
    return {
      name: toolName(server, SIGN_IN),
      description: `Asks the user to sign in to ${server}, whose tools are offered after that. Call it when the question needs ${server}.`,
      parameters: { type: 'object', properties: {} },
      needsApproval: true,
      beginSignIn: (wait) => this.#identity.grants.begin(caller, authorizer, wait),
      call: async () => ({ ok: false, text: 'The user has not signed in.' }),
    }
  }
}

/** With no caller to speak for, this can try only what comes before a list of tools. */
export async function checkPersonalServer(
  settings: RemoteServerSettings,
  limits: ToolLimits,
  dispatcher: Dispatcher,
): Promise<ToolCheck> {
  const name = `tool server ${settings.name}`
  const fetch = boundedFetch(limits.maxResponseBytes, dispatcher)
  try {
    if (settings.identity === 'oauth') return { name, ok: true, detail: await new Authorizer(settings, fetch).check() }
    const { status } = await knock(settings, fetch)
    const ok = status < 500 && status !== 404
    return {
      name,
      ok,
      detail: ok ? 'answers; its tools are listed for each caller' : `the server answered HTTP ${status}`,
    }
  } catch (error) {
    return { name, ok: false, detail: explain(error) }
  }
}
