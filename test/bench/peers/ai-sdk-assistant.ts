// A whole assistant on the AI SDK, after its guides to message persistence, tools and MCP. The browser sends only its
// new message. History, passages and spending are in SQLite, set up as Millrace sets up its own.
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { createMCPClient } from '@ai-sdk/mcp'
import { createOpenAI } from '@ai-sdk/openai'
import {
  convertToModelMessages,
  generateId,
  isStepCount,
  pipeUIMessageStreamToResponse,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai'
import Database from 'better-sqlite3'
import { z } from 'zod'
import { listen } from './listen.ts'
import { verifyCaller } from './verify-caller.ts'

const { DATA_DIR, DOCUMENTS_DIR, MCP_URL, DAILY_TOKENS } = process.env

const database = new Database(join(DATA_DIR, 'assistant.db'))
database.exec(`
  pragma journal_mode = wal;
  pragma synchronous = normal;
  create table if not exists messages (user, chat, position, body, primary key (user, chat, position));
  create table if not exists spending (user, day, tokens, primary key (user, day));
  create virtual table if not exists passages using fts5 (path unindexed, section, text, tokenize = porter);`)

const loadMessages = database
  .prepare('select body from messages where user = ? and chat = ? and position < ? order by position')
  .pluck()
const saveMessage = database.prepare('insert or replace into messages values (?, ?, ?, ?)')
const spentToday = database.prepare('select tokens from spending where user = ? and day = date()').pluck()
const spend = database.prepare(
  'insert into spending values (?, date(), ?) on conflict do update set tokens = tokens + excluded.tokens',
)
const findPassages = database.prepare('select * from passages where passages match ? order by rank limit 6')

const importDocuments = database.transaction(() => {
  const insert = database.prepare('insert into passages values (?, ?, ?)')
  for (const path of readdirSync(DOCUMENTS_DIR)) {
    const markdown = readFileSync(join(DOCUMENTS_DIR, path), 'utf8')
    for (const [, section, text] of markdown.matchAll(/^## (.+)\n\n(.+)/gm)) insert.run(path, section, text)
  }
})
if (!database.prepare('select 1 from passages').get()) importDocuments()

const model = createOpenAI().chat('gpt-4o')
const mcp = await createMCPClient({ transport: { type: 'http', url: MCP_URL } })
const tools = {
  ...Object.fromEntries(Object.entries(await mcp.tools()).map(([name, one]) => [`shop__${name}`, one])),
  search_documents: tool({
    description: "Searches the organisation's documents by keywords and returns the best passages.",
    inputSchema: z.object({ query: z.string() }),
    execute: ({ query }) => {
      const terms = query.match(/\w+/g).map((word) => `"${word}"`)
      return { results: findPassages.all(terms.join(' OR ')) }
    },
  }),
}

listen(
  createServer(async (request, response) => {
    const user = await verifyCaller(request)
    if (!user) return response.writeHead(401).end()
    const tokensLeft = DAILY_TOKENS - (spentToday.get(user) ?? 0)
    if (tokensLeft <= 0) return response.writeHead(429).end()

    // `position` is the number of messages that the browser shows before the new one.
    const { id, message, position } = await json(request)
    const messages = [...loadMessages.all(user, id, position).map((body) => JSON.parse(body)), message]
    saveMessage.run(user, id, position, JSON.stringify(message))
    const result = streamText({
      model,
      tools,
      messages: await convertToModelMessages(messages),
      stopWhen: isStepCount(20),
      maxOutputTokens: Math.min(tokensLeft, 8192),
      onEnd: ({ usage }) => void spend.run(user, usage.totalTokens),
    })
    const stream = toUIMessageStream({
      stream: result.stream,
      originalMessages: messages,
      generateMessageId: generateId,
      onEnd: ({ responseMessage }) => void saveMessage.run(user, id, position + 1, JSON.stringify(responseMessage)),
    })
    pipeUIMessageStreamToResponse({ response, stream })
  }),
)
