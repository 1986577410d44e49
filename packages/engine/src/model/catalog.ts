import type { Dispatcher } from 'undici'
import { Capacity } from './capacity.ts'
import type { Message, ModelSink, NamedModel, ToolSpec } from './model.ts'
import { ModelError } from './model-error.ts'
import { offlineModel } from './offline.ts'
import { providerModel } from './provider-model.ts'
import { ServerWindow } from './server-window.ts'
import type { ModelEntry, ModelSettings } from './settings.ts'

export { type ModelSettings, readModelSettings } from './settings.ts'

/** Saves the next question a TLS handshake, and is under the minute after which load balancers drop a connection. */
const IDLE_CONNECTION_MS = 50_000

export interface Catalog {
  /** Never empty. The default comes first. */
  models: NamedModel[]
  /** Closes every connection, and so fails the calls that still run. */
  close(): Promise<void>
}

export function createCatalog(settings: ModelSettings): Catalog {
  // Calls keep their own deadlines. With HTTP/1.1, a broken connection costs one answer and not a hundred.
  const dispatcher = settings.connect({
    headersTimeout: 0,
    bodyTimeout: 0,
    allowH2: false,
    keepAliveTimeout: IDLE_CONNECTION_MS,
  })
  const models = settings.models.map((entry) => namedModel(entry, dispatcher))
  return { models: models.length > 0 ? models : [offlineModel], close: () => dispatcher.destroy() }
}

function namedModel(entry: ModelEntry, dispatcher: Dispatcher): NamedModel {
  const { provider, declared } = entry
  const maxTools = entry.api === 'chat' ? provider.dialect.maxTools : undefined
  const tools = declared.tools ?? maxTools
  const server = provider.serverKinds.length > 0 ? new ServerWindow(provider, entry.model, dispatcher) : undefined
  const capacity = new Capacity({ ...declared, tools }, server)
  return {
    ...entry.listing,
    provider: provider.name,
    maxTools: tools === 0 ? undefined : tools,
    capacity,
    get contextTokens() {
      return capacity.limit('contextTokens')
    },
    ...(server && entry.api === 'chat' && { canContinue: () => server.canContinue() }),
    ...providerModel(entry, dispatcher),
  }
}

export interface ModelFault {
  detail: string
  fix?: string | undefined
}

/**
 * Tries a model with what a question sends: its instructions, limit and sampling, and `tools`. Hangs up at the first
 * sign of an answer. Gives what is wrong, in words that are safe to print, or undefined.
 */
export async function checkModel(
  model: NamedModel,
  timeoutMs = 30_000,
  tools: ToolSpec[] = [],
): Promise<ModelFault | undefined> {
  const answered = new AbortController()
  const stop = (): void => answered.abort()
  const sink: ModelSink = { text: stop, reasoning: stop, calling: stop, source: stop, usage: stop }
  const signal = AbortSignal.any([answered.signal, AbortSignal.timeout(timeoutMs)])
  const { systemPrompt, maxOutputTokens, capacity } = model
  const messages: Message[] = [{ role: 'user', text: 'Say OK.' }]
  if (systemPrompt) messages.unshift({ role: 'system', text: systemPrompt })
  try {
    await model.call({ messages, tools: tools.slice(0, capacity.limit('tools')), maxOutputTokens }, sink, signal)
    return undefined
  } catch (error) {
    if (answered.signal.aborted) return undefined
    if (error instanceof ModelError) return { detail: `${error.message} (${error.details.hint})`, fix: fixFor(error) }
    if (signal.aborted) return { detail: `The model provider gave no answer in ${timeoutMs / 1000} s.` }
    throw error
  }
}

function fixFor({ code, details }: ModelError): string | undefined {
  if (code === 'provider_auth') {
    return "Check that the key (OPENAI_API_KEY, or the provider's in the config file) is current, and is for this address."
  }
  if (details.objection?.tools === 0) {
    return (
      'It takes no tools here, so it answers without documents and tool servers. Turn tools on at its server, try ' +
      'the Responses API, or accept it with MILLRACE_MODEL_TOOLS=false (in the config file, tools: false).'
    )
  }
  if (code === 'context_overflow' || details.objection?.outputTokens) {
    return "Lower the model's output limit, or give it a larger context or fewer tools."
  }
  if (!details.hint?.startsWith('HTTP 404')) return undefined
  return "Check the model's name (MILLRACE_MODEL) and the provider's address (OPENAI_BASE_URL), or the same in the config file."
}
