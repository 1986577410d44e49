import { once } from 'node:events'
import { connect } from 'node:net'
import { StringDecoder } from 'node:string_decoder'
import { connect as connectTls } from 'node:tls'
import { createHttpReader } from './http-reader.ts'

const readBuffer = Buffer.allocUnsafe(256 * 1024)

export function encodeRequest({ path, token, lastEventId, headers: more = '', body = '' }) {
  const bodyHeaders = body && `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`
  const cursor = lastEventId ? `Last-Event-ID: ${lastEventId}\r\n` : ''
  const headers = `Host: localhost\r\nAuthorization: Bearer ${token}\r\n${more}${cursor}${bodyHeaders}`
  return `${body ? 'POST' : 'GET'} ${path} HTTP/1.1\r\n${headers}\r\n${body}`
}

/** A kept-alive connection that carries one request at a time. `everyRequest` overrides members of each. */
export class Connection {
  #decoder = new StringDecoder()
  #exchange
  #failure
  #everyRequest

  constructor({ url, ca, everyRequest }) {
    this.#everyRequest = everyRequest
    const read = createHttpReader({
      onHead: (head) => {
        this.#exchange.status = Number(head.slice(9, 12))
      },
      onBody: (bytes) => this.#take(this.#decoder.write(bytes)),
      onEnd: () => this.#end(),
    })
    const callback = (length) => {
      try {
        read(readBuffer, length)
      } catch (error) {
        this.socket.destroy(error)
      }
    }
    const options = { host: '127.0.0.1', port: new URL(url).port, ca, onread: { buffer: readBuffer, callback } }
    this.socket = (ca ? connectTls(options) : connect(options)).setNoDelay()
    this.socket.on('error', (error) => this.#fail(error))
    this.socket.on('close', () => this.#fail(new Error('The connection closed before the reply had ended')))
  }

  /** For a measurement that is to leave out the connecting. */
  async opened() {
    if (this.socket.connecting) await once(this.socket, 'connect')
  }

  /** Passes a 200 reply's body to `onText` as it comes. Any other reply rejects, with its `status`. */
  send(request, onText) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure)
      this.#exchange = { onText, resolve, reject, status: 0, refusal: '' }
      this.socket.write(encodeRequest({ ...request, ...this.#everyRequest }))
    })
  }

  close() {
    this.socket.destroy()
  }

  [Symbol.dispose]() {
    this.close()
  }

  #take(text) {
    if (this.#exchange.status === 200) this.#exchange.onText(text)
    else this.#exchange.refusal += text
  }

  #end() {
    const { status, refusal, resolve, reject } = this.#exchange
    if (status === 200) resolve()
    else reject(Object.assign(new Error(`Refused with ${status}: ${refusal.slice(0, 300)}`), { status }))
  }

  #fail(error) {
    this.#failure ??= error
    this.#exchange?.reject(this.#failure)
  }
}
