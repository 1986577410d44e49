import { randomUUID } from 'node:crypto'
import { getRequestListener } from '@hono/node-server'
import { createMcpHandler, Server, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import { serve } from './loopback.ts'

/**
 * A real MCP server, made with the official package. `era` is `modern` (stateless) or `legacy` (with sessions).
 *
 * Each of `tools` is `{run(input, {signal, progress}), readOnly?, description?, inputSchema?}`, where `run` gives a
 * text or a whole result. A tool that is not `readOnly` needs approval by default. The model sees `name` of the server
 * configured as `shop` as `shop__name`:
 *
 *     const mcp = await startMcp({ refund: { run: ({ order }) => `refunded ${order}` } })
 *     const config = { mcpServers: { shop: { url: mcp.url } } }
 *
 * `calls` holds `{name, input, cancelled}` for each call that ran, and `requests` each request's method and headers.
 */
export async function startMcp(tools, { era = 'modern', port = 0, instructions } = {}) {
  const mcp = { tools, instructions, calls: [], requests: [], sessions: new Map() }
  const modern = createMcpHandler(() => createServer(mcp), { legacy: 'reject' })
  const handle = era === 'modern' ? modern.fetch : (request) => handleInSession(request, mcp)
  const listener = getRequestListener((request) => handle(request), { overrideGlobalObjects: false })
  const server = await serve(
    (request, response) => {
      mcp.requests.push({ method: request.method, url: request.url, headers: request.headers })
      listener(request, response)
    },
    { port },
  )
  return Object.assign(mcp, server, {
    url: `${server.url}/mcp`,
    /** Tells clients that `tools` has changed. */
    announce() {
      modern.notify.toolsChanged()
      for (const session of mcp.sessions.values()) session.server.sendToolListChanged()
    },
    async close() {
      await server.close()
      await Promise.all([modern.close(), ...[...mcp.sessions.values()].map((session) => session.server.close())])
    },
  })
}

function createServer(mcp) {
  const server = new Server(
    { name: 'mock', version: '1.0.0' },
    { capabilities: { tools: { listChanged: true } }, instructions: mcp.instructions },
  )
  server.setRequestHandler('tools/list', () => ({
    tools: Object.entries(mcp.tools).map(([name, { description, inputSchema = { type: 'object' }, readOnly }]) => ({
      name,
      description,
      inputSchema,
      ...(readOnly && { annotations: { readOnlyHint: true } }),
    })),
  }))
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { signal, notify, _meta } }) => {
    const call = { name: params.name, input: params.arguments, cancelled: false }
    mcp.calls.push(call)
    const noteCancellation = () => Object.assign(call, { cancelled: true })
    signal.addEventListener('abort', noteCancellation)
    const progress = (update) =>
      notify({ method: 'notifications/progress', params: { progressToken: _meta.progressToken, ...update } })
    const result = await mcp.tools[params.name].run(params.arguments, { signal, progress })
    signal.removeEventListener('abort', noteCancellation)
    return typeof result === 'string' ? { content: [{ type: 'text', text: result }] } : result
  })
  return server
}

async function handleInSession(request, mcp) {
  const id = request.headers.get('mcp-session-id')
  if (id) return mcp.sessions.get(id)?.transport.handleRequest(request) ?? new Response(null, { status: 404 })
  const server = createServer(mcp)
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (sessionId) => mcp.sessions.set(sessionId, { server, transport }),
    onsessionclosed: (sessionId) => mcp.sessions.delete(sessionId),
  })
  await server.connect(transport)
  return transport.handleRequest(request)
}
