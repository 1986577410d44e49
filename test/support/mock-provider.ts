import { json } from 'node:stream/consumers'
import { serve } from './loopback.ts'

/**
 * A scripted Chat Completions server. `script(reply, body)` answers each request; `provider.script` can be replaced.
 * `requests` holds what it was sent, and whether each connection has closed.
 */
export async function startProvider(script = (reply) => reply.text('Hello').finish()) {
  const provider = { script, requests: [] }
  const server = await serve(async (request, response) => {
    const seen = { path: request.url, headers: request.headers, body: undefined, closed: false }
    response.on('close', () => {
      seen.closed = true
    })
    seen.body = await json(request).catch(() => undefined)
    if (seen.body === undefined) return response.writeHead(400).end()
    provider.requests.push(seen)
    await provider.script(new Reply(response), seen.body)
  })
  const env = { OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_API_KEY: 'test-key', MILLRACE_MODEL: 'mock' }
  return Object.assign(provider, server, { env })
}

class Reply {
  constructor(response) {
    this.response = response
  }

  raw(bytes) {
    if (!this.response.headersSent) this.response.writeHead(200, { 'content-type': 'text/event-stream' })
    this.response.write(bytes)
    return this
  }

  frame(data) {
    return this.raw(`data: ${JSON.stringify(data)}\n\n`)
  }

  delta(delta, finishReason = null) {
    return this.frame({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finishReason }] })
  }

  text(...deltas) {
    for (const content of deltas) this.delta({ content })
    return this
  }

  /** Each call is `[name, arguments, id?]`. */
  calls(...calls) {
    calls.forEach(([name, input, id], index) => {
      const call = { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }
      this.delta({ tool_calls: [{ index, id: id ?? `call_${index}`, type: 'function', function: call }] })
    })
    return this
  }

  /** `usage` is `[input, output]`, or null for none. */
  finish(reason = 'stop', usage = [10, 5]) {
    this.delta({}, reason)
    if (usage) this.frame({ choices: [], usage: { prompt_tokens: usage[0], completion_tokens: usage[1] } })
    this.raw('data: [DONE]\n\n').end()
  }

  /** Ends the response cleanly, whether or not the stream is complete. */
  end() {
    this.response.end()
  }

  refuse(status, error = {}, headers = {}) {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error }))
  }
}
