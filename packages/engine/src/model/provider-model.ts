import type { Dispatcher } from 'undici'
import { ChatReader } from './chat/reader.ts'
import { chatBody } from './chat/request.ts'
import { thinkTagsOf } from './chat/think-tags.ts'
import { withExtraBody } from './extra-body.ts'
import { HiddenReasoning } from './hidden-reasoning.ts'
import { MessagesReader } from './messages/reader.ts'
import { messagesBody, messagesHeaders } from './messages/request.ts'
import type { Model, ModelReply, ModelRequest, ModelSink } from './model.ts'
import { ModelError, type ModelErrorDetails } from './model-error.ts'
import { type ModelOptions, type OptionName, optionsNeeding } from './options.ts'
import type { ApiName } from './provider-settings.ts'
import { ResponsesReader } from './responses/reader.ts'
import { responsesBody } from './responses/request.ts'
import type { ModelEntry } from './settings.ts'
import { type Adapter, ProviderStates, type Target } from './wire/adapter.ts'
import { Endpoint } from './wire/endpoint.ts'
import { Exchange } from './wire/exchange.ts'
import { fitHistory } from './wire/history.ts'

const adapters: Record<ApiName, Adapter> = {
  chat: { path: '/chat/completions', body: chatBody, Reader: ChatReader },
  responses: {
    path: '/responses',
    body: responsesBody,
    Reader: ResponsesReader,
    dialect: { resultImages: true, lacks: ['stop', 'seed', 'presencePenalty', 'frequencyPenalty'] },
  },
  messages: {
    path: '/messages',
    headers: messagesHeaders,
    body: messagesBody,
    Reader: MessagesReader,
    dialect: {
      callId: /^[\w-]{1,64}$/,
      alternates: false,
      toolHistory: 'with-tools',
      resultImages: true,
      lacks: ['jsonMode', 'seed', 'presencePenalty', 'frequencyPenalty'],
    },
  },
}

/** A request means the same without these, so a model that takes no value for one is asked again without it. */
const DISPENSABLE = ['temperature', 'top_p', 'reasoning.summary']

export function providerModel(entry: ModelEntry, dispatcher: Dispatcher): Model {
  const { provider, model } = entry
  const adapter = adapters[entry.api]
  const dialect = { ...provider.dialect, ...adapter.dialect }
  const endpoint = new Endpoint(dispatcher, provider, adapter.path, adapter.headers?.(model, provider.apiKey))
  const states = new ProviderStates(provider.name, `${entry.api} ${new URL(provider.baseUrl).host} ${model}`)
  const thinkTags = entry.thinkTags ?? (dialect.thinkTags ? thinkTagsOf(model) : 'none')
  const unsupported = new Set<string>()
  const target: Target = { model, dialect, states, thinkTags, unsupported }

  function cannotHonour(options: ModelOptions): OptionName[] {
    return optionsNeeding(dialect.lacks, options)
  }

  // Not `async`: nothing of the request is held while the reply streams.
  function call(request: ModelRequest, sink: ModelSink, signal: AbortSignal): Promise<ModelReply> {
    if (signal.aborted) return Promise.reject(signal.reason)
    const [name] = cannotHonour(request)
    if (name) {
      const parameter = { name, unsupported: true }
      return Promise.reject(new ModelError('provider_rejected', { accepted: false, hint: `no ${name}`, parameter }))
    }
    const fitted = fit(request)
    const body = withExtraBody(adapter.body(fitted, target), entry.extraBody, request.maxOutputTokens)
    const images = fitted.messages.flatMap((message) => ('images' in message && message.images) || [])
    const exchange = new Exchange(new adapter.Reader(sink, target), provider, signal)
    const omitted = [...unsupported]
    exchange.recover = ({ details }) => {
      const second = secondTry(request, omitted, details)
      return second && call(second, sink, signal)
    }
    endpoint.post(body, images, exchange)
    return exchange.reply
  }

  /** The request with the model's settings filled in, and without what its provider does not take. */
  function fit(request: ModelRequest): ModelRequest {
    const { sampling, toolChoice, reasoningEffort = entry.reasoningEffort } = request
    const tools = toolChoice === 'none' && dialect.lacks.includes('forcedTool') ? [] : request.tools
    return {
      ...request,
      messages: fitHistory({ messages: request.messages, tools }, dialect, states),
      tools,
      reasoningEffort,
      sampling: {
        temperature: unsupported.has('temperature') ? undefined : (sampling?.temperature ?? entry.temperature),
        topP: unsupported.has('top_p') ? undefined : sampling?.topP,
      },
    }
  }

  /** What to send after a refusal that can be mended. `omitted` is what the refused request already left out. */
  function secondTry(request: ModelRequest, omitted: string[], refusal: ModelErrorDetails): ModelRequest | undefined {
    const { parameter, isStateRefused, objection } = refusal
    // The caller set no limit, so the one that was too high is the API's default or is from `extraBody`.
    if (objection?.outputTokens && request.maxOutputTokens === undefined) {
      return { ...request, maxOutputTokens: objection.outputTokens }
    }
    if (isStateRefused && request.messages.some((message) => 'providerState' in message && message.providerState)) {
      return { ...request, messages: request.messages.map((message) => ({ ...message, providerState: undefined })) }
    }
    if (!parameter?.unsupported || !DISPENSABLE.includes(parameter.name)) return undefined
    if (omitted.includes(parameter.name)) {
      // Leaving it out did not help, so the refusal only happened to name it.
      unsupported.delete(parameter.name)
      return undefined
    }
    unsupported.add(parameter.name)
    return request
  }

  return { call, cannotHonour, hiddenReasoning: new HiddenReasoning(model, entry.reasoningEffort) }
}
