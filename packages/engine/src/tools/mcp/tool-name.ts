import { createHash } from 'node:crypto'

const LONGEST_NAME = 64
const PLAIN_SERVER = /^[a-z][a-z\d-]*(_[a-z\d-]+)*$/i
const PLAIN_TOOL = /^[\w-]+$/

/**
 * A name that every provider accepts. It depends on this server and tool alone, and no other pair has it, so a stored
 * approval can never come to mean another tool. A plain name splits at its first `__`; any other has none, and ends in
 * a hash.
 */
export function toolName(server: string, tool: string): string {
  const plain = `${server}__${tool}`
  if (PLAIN_SERVER.test(server) && PLAIN_TOOL.test(tool) && plain.length <= LONGEST_NAME) return plain
  const hash = createHash('sha256')
    .update(JSON.stringify([server, tool]))
    .digest('hex')
    .slice(0, 12)
  const readable = `${server.slice(0, 20)}_${tool}`.replace(/^(?![a-z])/i, 'mcp_').replace(/[^a-z\d-]+/gi, '_')
  return `${readable.slice(0, LONGEST_NAME - hash.length - 1).replace(/_$/, '')}_${hash}`
}
