import { z } from 'zod'
import { standardProblems } from './problems.ts'
import { type Content, components, json, type Route, rawBytes, route } from './route.ts'

const uri = (name: string): string => `#/components/schemas/${name}`

export function openApiRoute(allRoutes: () => Route[]): Route {
  let document: object | undefined
  return route(
    'GET /v1/openapi.json',
    { operationId: 'describe', summary: 'This document', reply: json('OpenAPI 3.1') },
    ({ c }) => {
      document ??= describeApi(allRoutes())
      // Where the API is mounted below a path of its host's, clients need to know that path.
      const base = c.req.path.slice(0, -'/v1/openapi.json'.length)
      return c.json(base ? { ...document, servers: [{ url: base }] } : document)
    },
  )
}

function describeApi(routes: Route[]): object {
  const paths: Record<string, object> = {}
  for (const one of routes) {
    const path = one.path.replace('+}', '}')
    paths[path] = { ...paths[path], [one.method.toLowerCase()]: describeOperation(path, one) }
  }
  // Replies are described as inputs too, which leaves them open: a later version may add fields.
  const schemas = Object.entries(z.toJSONSchema(components, { io: 'input', uri }).schemas)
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
      schemas: Object.fromEntries(schemas.map(([name, { $schema, $id, ...schema }]) => [name, schema])),
    },
  }
}

function describeOperation(path: string, described: Route): object {
  const { operationId, summary, access, header, query, body, reply, empty, problems = standardProblems } = described
  const inPath = z.object(Object.fromEntries([...path.matchAll(/{(\w+)}/g)].map(([, name]) => [name, z.string()])))
  return {
    operationId,
    summary,
    security: access === 'none' ? [] : undefined,
    parameters: [...parameters('path', inPath), ...parameters('query', query), ...parameters('header', header)],
    requestBody: body && {
      required: true,
      content: media(body === rawBytes ? { 'application/octet-stream': {} } : json(body)),
    },
    responses: {
      200: reply && { description: 'Success', content: media(reply) },
      204: empty && { description: empty },
      default: { description: 'A refusal', content: media(problems.content) },
    },
  }
}

function parameters(place: string, schema: z.ZodType | undefined): object[] {
  if (!schema) return []
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input' })
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...type } = field as z.core.JSONSchema.JSONSchema
    return { name, in: place, description, required: required.includes(name), schema: type }
  })
}

function media(content: Content): object {
  return Object.fromEntries(Object.entries(content).map(([type, schema]) => [type, { schema: describeSchema(schema) }]))
}

/** JSON Schema, or a reference where the schema has a name. */
export function describeSchema(schema: Content[string]): object {
  if (!(schema instanceof z.ZodType)) return schema
  const name = components.get(schema)?.id
  return name ? { $ref: uri(name) } : z.toJSONSchema(schema, { io: 'input' })
}
