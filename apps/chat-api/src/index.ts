import type { Hono } from 'hono'

/** Who is asking. All that is stored belongs to one pair of tenant and user. */
export interface Caller {
  user: string
  /** Empty where there are no tenants. */
  tenant: string
  /** What models, tools and documents with `scopes` are checked against. */
  scopes: string[]
  /** These three are for an assistant's instructions and for usage reports. They grant nothing. */
  name?: string | undefined
  email?: string | undefined
  groups?: string[] | undefined
}

export interface ToolContext {
  caller: Caller
  /** Aborts when the answer is stopped, or the call runs out of time. */
  signal: AbortSignal
  /** No other call has it, so it can serve as an idempotency key. */
  callId: string
  /** Shown to the user while the call runs. It also restarts the call's time limit. */
  progress(update: { progress: number; total?: number; message?: string }): void
  /** Adds a source to the answer, and gives the number that the model should cite it by. */
  cite(source: { title: string; url?: string; path?: string; snippet?: string }): number
}

/** A schema of any release of Zod 4. `ZodType` would admit only those of the copy that Millrace has installed. */
export interface ZodSchema {
  _zod: { output: unknown }
}

export interface ToolDefinition<Input extends ZodSchema = ZodSchema> {
  /** Up to 64 letters, digits, `_` and `-`. */
  name: string
  description: string
  /** A Zod schema for an object. Arguments that fail it never reach `execute`. */
  input: Input
  /** Whether the user must approve each call. By default they must. */
  approval?: 'always' | 'never'
  /** Offer the tool only to these tenants, or to callers with one of these scopes. */
  tenants?: string[]
  scopes?: string[]
  /** The model gets a string as it is, and anything else as JSON. A throw is a failed call. */
  execute(input: Input['_zod']['output'], context: ToolContext): unknown
}

type Section = Record<string, unknown>
type Optional<Value> = Value | null | undefined

/** What `authenticate` gives. An id that is an integer counts as its digits, as in a token. */
export interface Identity {
  user: string | number | bigint
  tenant?: Optional<string | number | bigint>
  scopes?: Optional<string[]>
  name?: Optional<string>
  email?: Optional<string>
  groups?: Optional<(string | number | bigint)[]>
}

/** Besides its own options, it takes the sections of the config file, which the manual describes. */
export interface MillraceOptions {
  /** The folder of an SQLite store, by default `./data`. Each engine needs its own. */
  dataDir?: string
  /** PostgreSQL, in place of SQLite. Any number of engines may share it. */
  databaseUrl?: string
  /** Says who sent a request. Nothing is a 401. Without it, `auth` names the issuers of bearer tokens. */
  authenticate?(request: Request): Optional<Identity> | Promise<Optional<Identity>>
  /** The origins of other sites whose pages may call. */
  origins?: string[]
  functions?: ToolDefinition[]
  /** Millrace's variables, and those that `${NAME}` refers to. Nothing is read from `process.env` unless it is given here. */
  env?: Record<string, string | undefined>
  /** Takes each line of the log, as JSON. By default warnings and errors go to standard error. */
  log?(line: string): void

  providers?: Record<string, Section>
  models?: Record<string, Section>
  assistants?: Record<string, Section>
  mcpServers?: Record<string, Section>
  documents?: (Section | string)[]
  search?: Section
  tools?: Section
  limits?: Section
  budgets?: Section[]
  retention?: Section
  admin?: Section
  audit?: Section
  keys?: Section
  shutdown?: Section
  auth?: Section
  sites?: Record<string, Section>
}

export interface Millrace {
  /** Has the routes under `/v1/`, with `/healthz` and `/readyz`. */
  app: Hono
  /** The engine's Prometheus metrics, as text. */
  metrics(): Promise<string>
  /** Gives running answers `shutdown.graceSeconds` to finish, leaves the rest to the next engine, and frees everything. */
  close(): Promise<void>
}

/**
 * Starts Millrace inside your own server. It rejects, with the name of the setting, if one is wrong.
 *
 * @example
 * const millrace = await createMillrace({
 *   providers: { local: { url: 'http://127.0.0.1:8080/v1' } },
 *   models: { small: { provider: 'local' } },
 *   authenticate: (request) => findUser(request.headers.get('cookie')),
 * })
 * app.route('/assistant', millrace.app)
 */
export async function createMillrace(options: MillraceOptions): Promise<Millrace> {
  // Loading undici replaces the dispatcher of the global `fetch`, unless Node has set its own, as it does on this access.
  void globalThis.Response
  return (await import('./library.ts')).embedMillrace(options)
}

/**
 * A tool that is a plain function. Its input is typed by its schema.
 *
 * @example
 * const stock = defineTool({
 *   name: 'stock',
 *   description: 'How many of a product are in stock',
 *   input: z.object({ sku: z.string() }),
 *   approval: 'never',
 *   execute: ({ sku }, { caller }) => countStock(caller.tenant, sku),
 * })
 */
export function defineTool<Input extends ZodSchema>(tool: ToolDefinition<Input>): ToolDefinition<Input> {
  return tool
}
