import type { ApiName } from './address.ts'
import { ChatReader } from './chat/reader.ts'
import { chatBody } from './chat/request.ts'
import type { Model, ModelReply, ModelRequest, ModelSink } from './model.ts'
import { ResponsesReader } from './responses/reader.ts'
import { responsesBody } from './responses/request.ts'
import type { ModelEntry } from './settings.ts'
import type { Api, Target } from './wire/api.ts'
import type { ProviderClient } from './wire/client.ts'
import { Echoes } from './wire/echoes.ts'
import { Exchange } from './wire/exchange.ts'
import { fitHistory } from './wire/history.ts'

const apis: Record<ApiName, Api> = {
  chat: { path: '/chat/completions', body: chatBody, Reader: ChatReader },
  responses: { path: '/responses', body: responsesBody, Reader: ResponsesReader },
}

export function providerModel(entry: ModelEntry, client: ProviderClient): Model {
  const { provider, model, reasoningEffort, extraBody } = entry
  const api = apis[entry.api]
  const echoes = new Echoes(provider.name, `${entry.api} ${new URL(provider.baseUrl).host} ${model}`)
  const target: Target = { model, dialect: provider.dialect, echoes, reasoningEffort }

  // Not `async`, and with no closure over the request: nothing of it is held while the reply streams.
  function call(request: ModelRequest, sink: ModelSink, signal: AbortSignal): Promise<ModelReply> {
    if (signal.aborted) return Promise.reject(signal.reason)
    const messages = fitHistory(request, target.dialect, echoes)
    const sampling = { ...request.sampling, temperature: request.sampling?.temperature ?? entry.temperature }
    const body = { ...api.body({ ...request, messages, sampling }, target), ...extraBody }
    const images = messages.flatMap((message) => (message.role === 'user' && message.images) || [])
    const exchange = new Exchange(new api.Reader(sink, target), provider, signal)
    client.send(api.path, body, images, exchange)
    return exchange.reply
  }

  return { call }
}
