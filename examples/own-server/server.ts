import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { createMillrace, defineTool } from 'millrace'
import { z } from 'zod'

const stock = defineTool({
  name: 'stock',
  description: 'How many of a product are in stock',
  input: z.object({ sku: z.string() }),
  approval: 'never',
  execute: ({ sku }, { caller }) => ({ sku, warehouse: caller.tenant, left: 3 }),
})

// Your own sign-in goes here. This one knows a single key.
const users = new Map([[`Bearer ${process.env.KEY ?? crypto.randomUUID()}`, { user: 'ada', tenant: 'acme' }]])

const millrace = await createMillrace({
  dataDir: './data',
  providers: { local: { url: process.env.MODEL_URL ?? 'http://127.0.0.1:8080/v1' } },
  models: { small: { provider: 'local' } },
  authenticate: (request) => users.get(request.headers.get('authorization') ?? ''),
  functions: [stock],
})

const app = new Hono().get('/', (c) => c.text('Your own app\n')).route('/assistant', millrace.app)
const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`The assistant is at http://127.0.0.1:${port}/assistant`),
)

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => millrace.close().then(() => server.close()))
