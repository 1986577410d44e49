// A host's own Hono app, with a middleware of its own and Millrace inside. It logs its address as the server does.
import { readFileSync } from 'node:fs'
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { requestId } from 'hono/request-id'
import { z } from 'zod'
import { createMillrace, defineTool } from '../../../apps/cli/dist/index.js'

const listOrders = defineTool({
  name: 'list_orders',
  description: 'The newest orders',
  input: z.object({ count: z.int() }),
  approval: 'never',
  execute: ({ count }) => Array.from({ length: count }, (_, id) => ({ id, product: 'millstone', state: 'shipped' })),
})

const { MILLRACE_CONFIG: configFile, ...env } = process.env
const millrace = await createMillrace({ ...JSON.parse(readFileSync(configFile)), env, functions: [listOrders] })
const app = new Hono()
  .use(requestId())
  .get('/readyz', (c) => c.text('ready'))
  .route('/', millrace.app)

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(JSON.stringify({ msg: 'listening', url: `http://127.0.0.1:${port}` })),
)
process.once('SIGTERM', () => millrace.close().then(() => process.exit()))
