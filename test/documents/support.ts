import { json } from 'node:stream/consumers'
import { Client } from '@millrace/protocol/client'
import { expect, vi } from 'vitest'
import { serve } from '../support/loopback.ts'

/** A model that takes a question of JSON as the arguments of a search, and says back any other. */
export function searchOrEcho(reply, { messages }) {
  const { role, content } = messages.at(-1)
  if (role === 'tool') return reply.text('Done').finish()
  if (!content.startsWith('{')) return reply.text(content).finish()
  reply.calls(['search_documents', content]).finish('tool_calls')
}

/** A caller with the typed client, and `search`, which gives the tool's last event and what it holds. */
export async function reader(url, user) {
  const client = new Client({ url, token: user.token, retries: 0 })
  const own = await user.at(url)
  return Object.assign(own, {
    client,
    async search(input, request = {}) {
      const message = JSON.stringify(typeof input === 'string' ? { query: input } : input)
      const reading = await own.ask({ message, ...request })
      const { status, result } = reading.all('tool').at(-1)
      const citations = reading.all('citation')
      const shown = status === 'succeeded' ? JSON.parse(result) : {}
      return { ...shown, ...reading.ids, status, result, citations, paths: citations.map(({ path }) => path) }
    },
    async settle() {
      const pending = async () => (await client.listCollections()).collections.filter((one) => one.pending > 0)
      await vi.waitFor(async () => expect(await pending()).toEqual([]), { timeout: 60_000 })
    },
  })
}

const MEANINGS = [/vacation|annual leave|urlaub/i, /parental|baby/i, /salar|pay/i, /printer/i]

/**
 * Embeddings and a reranker. A vector has a dimension for each of a few subjects, and the reranker likes the query after
 * "favourite". `fault(body)` may give a status to refuse with.
 */
export async function startSearchProvider() {
  const provider = { requests: [], fault: () => undefined }
  const server = await serve(async (request, response) => {
    const body = await json(request)
    const status = provider.fault(body) ?? 200
    provider.requests.push({ ...body, status, headers: request.headers })
    const embed = (text) => [...MEANINGS.map((meaning) => Number(meaning.test(text))), 0.1]
    const results = body.documents?.map((text, index) => ({
      index,
      relevance_score: text.includes(`favourite ${body.query}`) ? 4 : -9,
    }))
    const data = body.input?.map((text, index) => ({ object: 'embedding', index, embedding: embed(text) })).reverse()
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ results, data }))
  })
  /** The passages that it has embedded with a model. A query has no line break. */
  const embedded = (model) =>
    provider.requests
      .filter((request) => request.model === model && request.status === 200)
      .flatMap(({ input }) => input.filter((text) => text.includes('\n')))
  return Object.assign(provider, server, { embedded })
}
