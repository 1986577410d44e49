import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { z } from 'zod'
import { componentSchemas, ref } from './components.ts'
import { type Content, type Operation, operations } from './operations.ts'

export function openApiRoute(): Hono<ServiceEnv> {
  let document: object | undefined
  return new Hono<ServiceEnv>().get('/openapi.json', (c) => {
    document ??= describeApi()
    return c.json(document)
  })
}

function describeApi(): object {
  const paths: Record<string, object> = {}
  for (const [route, operation] of Object.entries(operations)) {
    const [method = '', path = ''] = route.split(' ')
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(path, operation) }
  }
  return {
    openapi: '3.1.1',
    info: {
      title: 'Millrace',
      version: '1',
      description: 'Stored, resumable answers over Server-Sent Events. Ignore events and fields that you do not know.',
    },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      schemas: componentSchemas(),
    },
  }
}

function describeOperation(path: string, { header, query, body, reply, empty, refusal, ...names }: Operation): object {
  const inPath = z.object(Object.fromEntries([...path.matchAll(/{(\w+)}/g)].map(([, name]) => [name, z.string()])))
  return {
    ...names,
    security: path.startsWith('/v1/') ? undefined : [],
    parameters: [...parameters('path', inPath), ...parameters('query', query), ...parameters('header', header)],
    requestBody: body && { required: true, content: media({ 'application/json': ref(body) }) },
    responses: {
      200: reply && { description: 'Success', content: media(reply) },
      204: empty && { description: empty },
      default: { description: 'A refusal', content: media(refusal ?? { 'application/problem+json': ref('Problem') }) },
    },
  }
}

function parameters(place: string, schema: z.ZodObject | undefined): object[] {
  if (!schema) return []
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input' })
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...type } = field as z.core.JSONSchema.JSONSchema
    return { name, in: place, description, required: required.includes(name), schema: type }
  })
}

function media(content: Content): object {
  return Object.fromEntries(Object.entries(content).map(([type, schema]) => [type, { schema }]))
}
