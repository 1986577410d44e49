// An MCP server over stdio, written by hand so that it can misbehave. Its arguments are a file to which it adds its pid
// and the time at each start, and one way to behave.
import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const [starts, mode] = process.argv.slice(2)
appendFileSync(starts, `${process.pid} ${Date.now()}\n`)
if (mode === 'broken') {
  console.error(`The key ${process.env.SHOP_KEY} has expired`)
  process.exit(3)
}
if (mode === 'stubborn') process.on('SIGTERM', () => {})
if (mode === 'stubborn' || mode === 'silent') setTimeout(() => {}, 60_000)

const tools = {
  env: () => JSON.stringify(process.env),
  echo: (line) => line,
  big: () => 'x'.repeat(200_000),
  helper: () => String(spawn('sleep', ['60'], { stdio: 'inherit' }).pid),
  crash(line) {
    console.error(line)
    process.exit(1)
  },
}
const results = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'local', version: '1' },
  }),
  'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }),
  'tools/call': ({ name }, line) => ({ content: [{ type: 'text', text: tools[name](line) }] }),
}

console.log('Local server running on stdio')
createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined || mode === 'silent') return
  const result = results[method](params, line)
  console.log(
    JSON.stringify(params?.arguments?.idFirst ? { jsonrpc: '2.0', id, result } : { result, jsonrpc: '2.0', id }),
  )
  if (mode === 'short-lived' && method === 'tools/list') setTimeout(() => process.exit(1), 20)
})
