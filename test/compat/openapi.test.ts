import { Validator } from '@seriousme/openapi-schema-validator'
import Ajv from 'ajv/dist/2020.js'
import { Hono } from 'hono'
import { beforeEach, expect, test } from 'vitest'
import { addRoutes } from '../../apps/chat-api/src/http/app.ts'
import { describeSqlite } from '../support/stores.ts'
import { calls, fails, says, useShop } from './support.ts'

describeSqlite('the OpenAPI document', (start) => {
  const shop = useShop(start)
  let document
  let ajv
  beforeEach(async () => {
    document ??= await shop.user.get('/v1/openapi.json')
    ajv ??= new Ajv({ strict: false }).addSchema(document, 'api')
  })

  const errorsOf = ({ schema }, value) => (ajv.validate(`api${schema.$ref}`, value) ? [] : ajv.errors)
  const contentOf = (method, path, status) => document.paths[path][method.toLowerCase()].responses[status].content

  test('is valid', async () => {
    expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true })
  })

  test('lists exactly the routes that the app has', () => {
    const app = new Hono()
    addRoutes(app, {})
    const served = app.routes
      .filter(({ method }) => method !== 'ALL')
      .map(({ method, path }) => `${method} ${path.replace(/:(\w+)[^/]*/g, '{$1}')}`)
    const listed = Object.entries(document.paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
    )
    expect(new Set(listed)).toEqual(new Set(served))
  })

  test('describes every kind of event', async () => {
    const changes = await shop.user.stream('GET', '/v1/events')
    const lookUp = calls('Looking.', ['shop__lookup', {}])
    shop.script((reply) => lookUp(reply.delta({ reasoning_content: 'Hm.' })), says('Found.'), fails)
    const events = [...(await shop.user.ask('A')).events, ...(await shop.user.ask('B')).events]
    changes.leave()
    const probe = await (await shop.user.stream('GET', '/v1/probe?seconds=0.01')).closed

    for (const [method, path, seen] of [
      ['POST', '/v1/chat', events],
      ['GET', '/v1/events', changes.events],
      ['GET', '/v1/probe', probe.events],
    ]) {
      const media = contentOf(method, path, 200)['text/event-stream']
      const described = document.components.schemas[media.schema.$ref.split('/').at(-1)].anyOf
      for (const { type, id, data } of seen) {
        const event = type === 'text' ? { id, data } : { id, event: type, data: JSON.stringify(data) }
        expect(errorsOf(media, event)).toEqual([])
        if (type === 'text') continue
        const index = described.findIndex(({ title }) => title === `${type} event`)
        const schema = { $ref: `${media.schema.$ref}/anyOf/${index}/properties/data/contentSchema` }
        expect(errorsOf({ schema }, data)).toEqual([])
        expect(errorsOf({ schema }, [])).not.toEqual([])
      }
      expect(new Set(seen.map(({ type }) => `${type} event`))).toEqual(new Set(described.map(({ title }) => title)))
      expect(errorsOf(media, { id: '1', event: 'usage', data: {} })).not.toEqual([])
    }
  })

  test('matches real requests and replies', async () => {
    async function check(method, path, id, body) {
      const operation = document.paths[path][method.toLowerCase()]
      const reply = await shop.user.send(method, path.replace('{id}', id), body, { accept: 'application/json' })
      if (body)
        expect(errorsOf(operation.requestBody.content['application/json'], body).length > 0).toBe(reply.status === 400)
      const { content } = operation.responses[reply.status < 400 ? reply.status : 'default']
      if (reply.status !== 204) expect(errorsOf(content[reply.headers.get('content-type')], reply.body)).toEqual([])
      return reply
    }
    shop.script(calls('Looking.', ['shop__lookup', {}]))
    const attachments = [{ name: 'a.txt', mediaType: 'text/plain', data: btoa('a') }]
    const { answerId, sessionId } = (await check('POST', '/v1/chat', '', { message: 'A', model: null, attachments }))
      .body
    // AG-UI stores page context that `POST /v1/chat` would refuse.
    const run = { threadId: 't', runId: 'r', messages: [{ id: 'm', role: 'user', content: 'A' }] }
    await (await shop.user.stream('POST', '/v1/ag-ui', { ...run, context: [{ description: '', value: 'a' }] })).closed
    for (const [status, ...request] of [
      [400, 'POST', '/v1/chat', '', { message: 'A', session_id: 'x' }],
      [204, 'POST', '/v1/answers/{id}/feedback', answerId, { rating: 'up' }],
      [200, 'GET', '/v1/answers/{id}', answerId],
      [404, 'GET', '/v1/answers/{id}', 'none'],
      [200, 'POST', '/v1/answers/{id}/stop', answerId],
      [200, 'POST', '/v1/answers/{id}/tickets', answerId],
      [409, 'POST', '/v1/answers/{id}/approvals', answerId, { callId: 'call_0', approve: true }],
      [200, 'GET', '/v1/sessions/{id}', sessionId],
      [200, 'PATCH', '/v1/sessions/{id}', sessionId, { title: 'New' }],
      ...['/v1/sessions', '/v1/models', '/v1/usage', '/v1/me/export', '/readyz'].map((path) => [200, 'GET', path]),
      [204, 'DELETE', '/v1/sessions/{id}', sessionId],
      [204, 'DELETE', '/v1/me'],
    ]) {
      expect((await check(...request)).status, request.join(' ')).toBe(status)
    }
  })
})
