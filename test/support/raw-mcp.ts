import { text } from 'node:stream/consumers'
import { serve } from './loopback.ts'

const INITIALIZED =
  '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"raw","version":"1"}}'

/**
 * An MCP server that sends what the official package would refuse or round. `tools` and `result` are JSON text, and
 * `calls` holds the body of each call as it arrived. At `/sse` it answers with event streams.
 */
export async function startRawMcp({ tools, result }) {
  const calls = []
  const results = { initialize: INITIALIZED, 'tools/list': `{"tools":${tools}}`, 'tools/call': result }
  const server = await serve(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end()
    const body = await text(request)
    const { id, method } = JSON.parse(body)
    if (id === undefined) return response.writeHead(202).end()
    if (!results[method]) return response.writeHead(400).end()
    if (method === 'tools/call') calls.push(body)
    const reply = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${results[method]}}`
    if (request.url !== '/sse') return response.writeHead(200, { 'content-type': 'application/json' }).end(reply)
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${reply}\n\n`)
  })
  return Object.assign(server, { calls })
}
