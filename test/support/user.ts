import { createParser } from 'eventsource-parser'
import { signToken } from './tokens.ts'

/** A caller who speaks to one address over plain fetch, so that tests see exactly what is on the wire. */
export async function createUser(url, claims = {}, token = undefined) {
  token ??= await signToken(claims)
  const user = {
    token,
    /** The same caller, at another address. */
    at: (otherUrl) => createUser(otherUrl, claims, token),
    fetch(method, path, body, headers = {}, signal = undefined) {
      const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array
      return fetch(url + path, {
        method,
        headers: { authorization: `Bearer ${token}`, ...headers },
        body: isRaw ? body : JSON.stringify(body),
        signal,
      })
    },
    /** Resolves with `{ status, headers, body }`. */
    async send(...request) {
      const response = await user.fetch(...request)
      const text = await response.text()
      return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined }
    },
    get: async (path) => (await user.send('GET', path)).body,
    async stream(method, path, body, headers) {
      const controller = new AbortController()
      const response = await user.fetch(method, path, body, headers, controller.signal)
      if (response.status !== 200) throw new Error(`${response.status} ${await response.text()}`)
      return new Reading(response, controller)
    },
    /** Asks, and resolves with the stream as soon as it has its `session` event. A string is a message. */
    async open(body, headers) {
      const request = typeof body === 'string' ? { message: body } : body
      return (await user.stream('POST', '/v1/chat', request, headers)).until((reading) => reading.events.length > 0)
    },
    /** Asks, and resolves with the stream once it has closed. */
    ask: async (body, headers) => (await user.open(body, headers)).closed,
    follow: (answerId, lastEventId) =>
      user.stream('GET', `/v1/answers/${answerId}/events`, undefined, lastEventId && { 'last-event-id': lastEventId }),
  }
  return user
}

/** An event stream that is read in the background. Each event is `{ type, data, id }`. */
export class Reading {
  events = []
  raw = ''
  comments = 0
  /** Once closed: whether the response was aborted, not ended. */
  aborted = undefined
  #waiting = new Set()

  constructor(response, controller) {
    this.headers = response.headers
    this.leave = () => controller.abort()
    this.closed = this.#read(response)
  }

  get ids() {
    return this.all('session')[0]
  }

  get text() {
    return this.all('text').join('')
  }

  get types() {
    return this.events.map((event) => event.type).filter((type, index, all) => type !== all[index - 1])
  }

  get usage() {
    return this.all('usage')[0]
  }

  /** The data of `done` or `error`. */
  get ending() {
    return this.events.find(({ type }) => type === 'done' || type === 'error')?.data
  }

  get lastEventId() {
    return this.events.at(-1)?.id
  }

  all(type) {
    return this.events.filter((event) => event.type === type).map((event) => event.data)
  }

  /** Resolves when the condition holds, or the text holds the given string. Rejects if the stream closes first. */
  async until(condition) {
    const holds = typeof condition === 'string' ? () => this.text.includes(condition) : condition
    while (!holds(this)) {
      if (this.aborted !== undefined) throw new Error(`The stream closed first:\n${this.raw.slice(-2000)}`)
      await new Promise((resolve) => this.#waiting.add(resolve))
    }
    return this
  }

  async #read(response) {
    const parser = createParser({
      onEvent: ({ event, data, id }) =>
        this.events.push({ type: event ?? 'text', data: event ? JSON.parse(data) : data, id }),
      onComment: () => this.comments++,
    })
    const wake = () => {
      for (const resolve of this.#waiting) resolve()
      this.#waiting.clear()
    }
    try {
      for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
        this.raw += chunk
        parser.feed(chunk)
        wake()
      }
      this.aborted = false
    } catch {
      this.aborted = true
    }
    wake()
    return this
  }
}
