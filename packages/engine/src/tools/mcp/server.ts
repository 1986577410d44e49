import type { Caller, Logger } from '@millrace/service'
import { ProtocolError } from '@modelcontextprotocol/client'
import type { Dispatcher } from 'undici'
import { untilAborted } from '../../abort.ts'
import { type Access, mayUse } from '../../access.ts'
import type { ToolCheck, ToolLimits } from '../settings.ts'
import type { Guide, Selection, Tool, ToolContext, ToolResult, ToolSource } from '../tool.ts'
import type { Connection, Listing } from './connection.ts'
import type { Definition } from './definition.ts'
import type { Endpoint } from './endpoint.ts'
import { detailFor, neverLeft, reasonFor, SessionLost } from './failure.ts'
import { httpEndpoint } from './http.ts'
import { Link } from './link.ts'
import { limited, renderResult } from './result.ts'
import type { ServerSettings } from './settings.ts'
import { stdioEndpoint } from './stdio.ts'
import { toolName } from './tool-name.ts'

const INSTRUCTIONS_LENGTH = 8000

interface Offer {
  definition: Definition
  access: Access
  tool: Tool
}

/** One MCP server's tools. They stay on offer through an outage, so the first call after it already works. */
export class McpServer implements ToolSource {
  readonly ready: Promise<void>
  readonly name: string
  status: ToolCheck
  readonly #settings: ServerSettings
  readonly #limits: ToolLimits
  readonly #logger: Logger
  readonly #link: Link
  readonly #isPersonal: boolean
  readonly #route: Route
  /** By the server's own name for each tool. */
  #offers = new Map<string, Offer>()
  #unusable: string[] = []
  /** The settings of single tools, by the same names. */
  #rules = new Map<string, ServerSettings['tools'][string]>()

  /** `route` takes over the calls of its tools, which otherwise go to its own `call`. */
  constructor(settings: ServerSettings, limits: ToolLimits, endpoint: Endpoint, logger: Logger, route?: Route) {
    this.name = settings.name
    this.status = { name: `tool server ${settings.name}`, ok: false, detail: 'not tried yet' }
    this.#settings = settings
    this.#limits = limits
    this.#logger = logger
    this.#isPersonal = endpoint.isPersonal === true
    this.#route = route ?? ((request, context) => this.call(request, context))
    this.#link = new Link(endpoint, this.#limits, {
      listed: (listing) => this.#listed(listing),
      failed: (error) => this.#report(false, detailFor(error)),
    })
    this.ready = Promise.allSettled([this.#link.connection()]).then(() => {})
  }

  toolsFor(caller: Caller, selection?: Selection): Tool[] {
    const tools: Tool[] = []
    if (!mayUse(caller, this.#settings)) return tools
    for (const [name, { access, tool }] of this.#offers) {
      if (mayUse(caller, access) && this.#isSelected(name, selection)) tools.push(tool)
    }
    return tools
  }

  unusableFor(caller: Caller, selection?: Selection): string[] {
    const { name: server } = this.#settings
    if (!mayUse(caller, this.#settings)) return []
    return this.#unusable
      .filter((name) => mayUse(caller, this.#rules.get(name) ?? {}) && this.#isSelected(name, selection))
      .map((name) => toolName(server, name))
  }

  /** Whether a name of the form `server__tool` is meant for this server, which has listed no such tool. */
  lacks(name: string): boolean {
    const prefix = `${this.#settings.name}__`
    return this.#offers.size > 0 && name.startsWith(prefix) && !this.#offers.has(name.slice(prefix.length))
  }

  freshen(): Promise<void> {
    return this.#link.freshen()
  }

  close(): Promise<void> {
    return this.#link.close()
  }

  #isSelected(tool: string, { tools }: Selection = {}): boolean {
    const { name: server } = this.#settings
    return !tools || tools.includes(server) || tools.includes(`${server}__${tool}`)
  }

  #listed({ tools: listing, instructions, protocolVersion }: Listing): void {
    const names = new Set(listing.map(({ name }) => name))
    // Events and assistants call a tool `server__tool`, so operators write that name in a restriction too.
    const byFullName = new Map([...names].map((name) => [toolName(this.name, name), name]))
    const ownName = (written: string): string => (names.has(written) ? written : (byFullName.get(written) ?? written))
    const includeTools = this.#settings.includeTools?.map(ownName)
    const excludeTools = this.#settings.excludeTools?.map(ownName) ?? []
    this.#rules = new Map(Object.entries(this.#settings.tools).map(([written, rule]) => [ownName(written), rule]))
    const wanted = listing
      .filter(({ name }) => (includeTools?.includes(name) ?? true) && !excludeTools.includes(name))
      // A fixed order keeps the start of each prompt the same, for providers' caches.
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
    const guide = instructions?.trim()
      ? { source: this.#settings.name, text: limited(instructions.trim(), INSTRUCTIONS_LENGTH, 'text') }
      : undefined
    const leftOut: string[] = []
    this.#offers = new Map()
    for (const entry of wanted) {
      if ('reason' in entry) leftOut.push(`${entry.name} (${entry.reason})`)
      else if (this.#offers.has(entry.name)) leftOut.push(`a second ${entry.name} (its name is taken)`)
      else this.#offers.set(entry.name, this.#offerOf(entry, guide))
    }
    this.#unusable = wanted.map(({ name }) => name).filter((name) => !this.#offers.has(name))
    // A mistyped name would leave the real tool without its limit.
    const unknown = [...this.#rules.keys(), ...(includeTools ?? []), ...excludeTools].filter((name) => !names.has(name))
    const summary =
      unknown.length > 0
        ? `the settings name tools that it does not have: ${unknown.join(', ')}`
        : `${this.#offers.size} tools, over MCP ${protocolVersion}`
    // One caller's list may well lack a tool that another's has.
    if (this.#isPersonal) this.status = { ...this.status, ok: true, detail: `over MCP ${protocolVersion}` }
    else this.#report(unknown.length === 0, summary, leftOut)
  }

  #offerOf(definition: Definition, guide: Guide | undefined): Offer {
    const { name, description, parameters, isReadOnly } = definition
    const rule = this.#rules.get(name) ?? {}
    const approval = rule.approval ?? this.#settings.approval
    const needsApproval = approval === 'always' || (approval === 'writes' && !isReadOnly)
    const tool: Tool = {
      name: toolName(this.#settings.name, name),
      description,
      parameters,
      guide,
      needsApproval,
      call: (input, context) => this.#route({ name, approved: needsApproval, input }, context),
    }
    return { definition, access: rule, tool }
  }

  async call(request: CallRequest, context: ToolContext, mayRetry = true): Promise<ToolResult> {
    let connection: Connection
    try {
      connection = await untilAborted(this.#link.connection(), context.signal)
    } catch (error) {
      return notRun(reasonFor(error))
    }
    if (context.signal.aborted) return notRun('the answer was stopped')
    const offer = this.#offers.get(request.name)
    if (!offer) return notRun('the server no longer has it')
    if (offer.tool.needsApproval && !request.approved) return notRun('it has changed, and now needs approval')
    const { maxResultLength } = this.#limits
    try {
      return renderResult(await connection.call(offer.definition, request.input, context), maxResultLength, context)
    } catch (error) {
      if (error instanceof SessionLost) {
        this.#link.retire(connection)
        return mayRetry ? this.call(request, context, false) : notRun(reasonFor(error))
      }
      if (!context.signal.aborted) this.#link.refreshSoon()
      if (error instanceof ProtocolError)
        return { ok: false, text: limited(`Error: ${error.message}`, maxResultLength) }
      const reason = reasonFor(error)
      if (!context.signal.aborted) this.#logger.warn({ tool: offer.tool.name, reason }, 'tool call failed')
      if (neverLeft(error)) return notRun(reason)
      return {
        ok: false,
        cause: 'unknown_outcome',
        text: `The call failed: ${reason}. Its outcome is unknown: the tool may have run.`,
      }
    }
  }

  #report(ok: boolean, summary: string, leftOut: string[] = []): void {
    const detail = leftOut.length > 0 ? `${summary}; left out: ${leftOut.join(', ')}` : summary
    if (detail === this.status.detail) return
    this.status = { ...this.status, ok, detail }
    if (ok && leftOut.length === 0) this.#logger.info({ detail }, 'tool server ready')
    else this.#logger.warn({ detail }, 'tool server has a problem')
  }
}

type Route = (request: CallRequest, context: ToolContext) => Promise<ToolResult>

export interface CallRequest {
  name: string
  /** Whether the tool asked for approval when it was offered, and so has it. */
  approved: boolean
  input: Record<string, unknown>
}

/** A server that all callers reach through one connection. */
export function sharedServer(
  settings: ServerSettings,
  defaults: ToolLimits,
  dispatcher: Dispatcher,
  logger: Logger,
): McpServer {
  const { maxResponseBytes } = defaults
  const endpoint =
    settings.transport === 'stdio'
      ? stdioEndpoint(settings, maxResponseBytes)
      : httpEndpoint(settings, maxResponseBytes, dispatcher)
  return new McpServer(settings, { ...defaults, ...(settings as Partial<ToolLimits>) }, endpoint, logger)
}

function notRun(reason: string): ToolResult {
  return { ok: false, text: `The tool was not run: ${reason}.` }
}
