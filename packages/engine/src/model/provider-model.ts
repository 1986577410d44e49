import type { Dispatcher } from 'undici'
import { ChatReader } from './chat/reader.ts'
import { chatBody } from './chat/request.ts'
import { thinkTagsOf } from './chat/think-tags.ts'
import { withExtraBody } from './extra-body.ts'
import { HiddenReasoning } from './hidden-reasoning.ts'
import type { Model, ModelReply, ModelRequest, ModelSink } from './model.ts'
import type { ApiName } from './provider-settings.ts'
import { ResponsesReader } from './responses/reader.ts'
import { responsesBody } from './responses/request.ts'
import type { ModelEntry } from './settings.ts'
import { type Adapter, ProviderStates, type Target } from './wire/adapter.ts'
import { Endpoint } from './wire/endpoint.ts'
import { Exchange } from './wire/exchange.ts'
import { fitHistory } from './wire/history.ts'

const apis: Record<ApiName, Adapter> = {
  chat: { path: '/chat/completions', body: chatBody, Reader: ChatReader },
  responses: { path: '/responses', body: responsesBody, Reader: ResponsesReader },
}

/** A request means the same without these, so a model that takes no value for one is asked again without it. */
const DISPENSABLE = ['temperature', 'top_p', 'reasoning.summary']

export function providerModel(entry: ModelEntry, dispatcher: Dispatcher): Model {
  const { provider, model, reasoningEffort, extraBody } = entry
  const api = apis[entry.api]
  const endpoint = new Endpoint(dispatcher, provider, api.path)
  const states = new ProviderStates(provider.name, `${entry.api} ${new URL(provider.baseUrl).host} ${model}`)
  const thinkTags = entry.thinkTags ?? (provider.dialect.thinkTags ? thinkTagsOf(model) : 'none')
  const unsupported = new Set<string>()
  const target: Target = { model, dialect: provider.dialect, states, reasoningEffort, thinkTags, unsupported }

  // Not `async`: nothing of the request is held while the reply streams.
  function call(request: ModelRequest, sink: ModelSink, signal: AbortSignal): Promise<ModelReply> {
    if (signal.aborted) return Promise.reject(signal.reason)
    const messages = fitHistory(request, target.dialect, states)
    const sampling = {
      temperature: unsupported.has('temperature') ? undefined : (request.sampling?.temperature ?? entry.temperature),
      topP: unsupported.has('top_p') ? undefined : request.sampling?.topP,
    }
    const body = withExtraBody(api.body({ ...request, messages, sampling }, target), extraBody, request.maxOutputTokens)
    const images = messages.flatMap((message) => (message.role === 'user' && message.images) || [])
    const exchange = new Exchange(new api.Reader(sink, target), provider, signal)
    const omitted = [...unsupported]
    exchange.recover = ({ details: { parameter } }) => {
      if (!parameter?.unsupported || !DISPENSABLE.includes(parameter.name)) return
      if (omitted.includes(parameter.name)) {
        // Leaving it out did not help, so the refusal only happened to name it.
        unsupported.delete(parameter.name)
        return
      }
      unsupported.add(parameter.name)
      return call(request, sink, signal)
    }
    endpoint.post(body, images, exchange)
    return exchange.reply
  }

  return { call, hiddenReasoning: new HiddenReasoning(model, reasoningEffort) }
}
