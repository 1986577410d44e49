import { type NamedModel, notFound } from '@millrace/engine'
import {
  type AssistantList,
  assistantListSchema,
  exportSchema,
  type ModelList,
  modelListSchema,
  usageReportSchema,
} from '@millrace/protocol'
import { type Call, json, type Route, route } from '../http/route.ts'

/** OpenAI's clients expect a model to have one. */
const CREATED = Math.floor(Date.now() / 1000)

/** What a caller may use, has used, and owns. */
export const callerRoutes: Route[] = [
  route(
    'GET /v1/assistants',
    { operationId: 'listAssistants', summary: "List the caller's assistants", reply: json(assistantListSchema) },
    (call) => call.c.json({ assistants: listAssistants(call) }),
  ),
  route(
    'GET /v1/models',
    { operationId: 'listModels', summary: "List the caller's models", reply: json(modelListSchema) },
    (call) => call.c.json({ object: 'list', data: listModels(call) } satisfies ModelList),
  ),
  route(
    'GET /v1/models/{id+}',
    { operationId: 'getModel', summary: 'Read one model', reply: json(modelListSchema.shape.data.element) },
    (call) => {
      const model = listModels(call).find(({ id }) => id === call.param('id'))
      if (!model) throw notFound('model')
      return call.c.json(model)
    },
  ),
  route(
    'GET /v1/usage',
    { operationId: 'getUsage', summary: 'Read usage and budgets', reply: json(usageReportSchema) },
    async ({ c, chat, caller }) => c.json(await chat.usage(caller)),
  ),
  route(
    'GET /v1/me/export',
    { operationId: 'exportData', summary: "Export the caller's data", reply: json(exportSchema) },
    async ({ c, chat, streams, caller }) => {
      const pieces = await chat.sessions.export(caller)
      streams.admit(caller)
      return streams.sendJson(c, caller, pieces)
    },
  ),
  route(
    'DELETE /v1/me',
    { operationId: 'eraseData', summary: "Erase the caller's sessions, sign-ins and keys", empty: 'They are erased' },
    async ({ c, chat, caller }) => {
      await chat.signIns.revoke(caller)
      await chat.sessions.erase(caller)
      // Keys are revoked last, so that a caller who uses one can retry an erasure that failed.
      await chat.keys.revoke(caller)
      return c.body(null, 204)
    },
  ),
]

/** Assistants are listed too, for clients that can name nothing but a model. */
function listModels({ chat, caller }: Call): ModelList['data'] {
  const offers = chat.assistants(caller)
  const models = [...new Set(offers.flatMap((offer) => offer.models))]
  return [
    ...models.map((model, index) => describeModel(model, index === 0)),
    ...offers.flatMap(({ assistant, isConfigured, models: [first] }) =>
      isConfigured && first ? { ...describeModel(first, false), id: assistant.name, assistant: true as const } : [],
    ),
  ]
}

function describeModel(
  { name, contextTokens, maxOutputTokens }: NamedModel,
  isDefault: boolean,
): ModelList['data'][number] {
  return {
    id: name,
    object: 'model',
    created: CREATED,
    owned_by: 'millrace',
    default: isDefault,
    contextTokens,
    maxOutputTokens,
  }
}

function listAssistants({ chat, caller }: Call): AssistantList['assistants'] {
  return chat.assistants(caller).map(({ assistant: { name, title = name, description, starters }, models }) => ({
    name,
    title,
    description,
    starters,
    models: models.map((model) => model.name),
  }))
}
