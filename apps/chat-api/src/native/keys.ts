import { keyListSchema, keyRequestSchema, newKeySchema } from '@millrace/protocol'
import { json, named, type Route, route } from '../http/route.ts'

/** The caller's personal keys. */
export const keyRoutes: Route[] = [
  route(
    'POST /v1/keys',
    {
      operationId: 'createKey',
      summary: 'Make a personal key',
      body: named('KeyRequest', keyRequestSchema),
      reply: json(named('NewKey', newKeySchema)),
    },
    async ({ c, chat, caller, body }) => c.json(await chat.keys.create(caller, body)),
  ),
  route(
    'GET /v1/keys',
    { operationId: 'listKeys', summary: "List the caller's keys", reply: json(named('KeyList', keyListSchema)) },
    async ({ c, chat, caller }) => c.json(await chat.keys.list(caller)),
  ),
  route(
    'DELETE /v1/keys/{id}',
    { operationId: 'revokeKey', summary: 'Revoke a key', empty: 'Every instance refuses it within two seconds' },
    async ({ c, chat, caller, param }) => {
      await chat.keys.revoke(caller, param('id'))
      return c.body(null, 204)
    },
  ),
]
