// What the assistant of a real turn works with: a folder of documents, and an MCP server of tools.
import { createHash } from 'node:crypto'
import { makeFolder } from '../../support/folders.ts'
import { startMcp } from '../../support/mock-mcp.ts'

export const TOOLS = 20
export const DAILY_TOKENS = 2_000_000
export const TOOL_RESULT = 'left the warehouse on Monday'
const DOCUMENTS = 200
const PASSAGES_A_DOCUMENT = 5
const WORDS_A_PASSAGE = 150
const VOCABULARY = 20_000

/** As in real text, the nth commonest word is about 1/n as common as the first. Ranks run from `least` to `most`. */
function words(seed, count, [least, most] = [1, VOCABULARY]) {
  const noise = createHash('shake256', { outputLength: count * 2 })
    .update(seed)
    .digest()
  const rank = (at) => Math.floor(least * (most / least) ** (noise.readUInt16LE(at * 2) / 65_536))
  return Array.from({ length: count }, (_, at) => `w${rank(at)}x`).join(' ')
}

function handbook(number) {
  const passage = (_, part) => `## Part ${part + 1}\n\n${words(`${number} ${part}`, WORDS_A_PASSAGE)}\n`
  return [`# Handbook ${number}\n`, ...Array.from({ length: PASSAGES_A_DOCUMENT }, passage)].join('\n')
}

const shopTool = (number) => ({
  readOnly: true,
  description: `Looks up an order in register ${number} of the shop, and gives its state, its items and where the parcel is. Use it when a customer names an order, and ask for the number first if they have not given it.`,
  inputSchema: {
    type: 'object',
    properties: {
      order: { type: 'string', description: 'The number of the order, as printed on its receipt' },
      detail: { type: 'string', enum: ['summary', 'items', 'tracking'], description: 'How much to give' },
      limit: { type: 'integer', minimum: 1, maximum: 50, description: 'The most items to list' },
    },
    required: ['order'],
  },
  run: ({ order }) => JSON.stringify({ order, state: 'sent', items: 3, tracking: TOOL_RESULT }),
})

export async function startWorkplace(scope) {
  const named = (length, entry) => Object.fromEntries(Array.from({ length }, (_, number) => entry(number)))
  return {
    documents: await scope.own(makeFolder(named(DOCUMENTS, (number) => [`handbook-${number}.md`, handbook(number)]))),
    mcp: await scope.own(startMcp(named(TOOLS, (number) => [`register_${number}`, shopTool(number)]))),
    data: await scope.own(makeFolder()),
  }
}

/** What the model asks for in turn `number`: a search for words that are neither everywhere nor rare, then a tool. */
export const toolCallsOf = (number) => [
  { name: 'search_documents', input: { query: words(`query ${number}`, 4, [30, 600]) } },
  { name: `shop__register_${number % TOOLS}`, input: { order: `A-${number}`, detail: 'tracking' } },
]
