import { once } from 'node:events'
import { connect } from 'node:net'
import { promisify } from 'node:util'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'

const stack = await startStack()
afterAll(() => stack.close())
const token = await signToken()
const MIB = 1024 * 1024

function beginUpload(program, { path, bearer, bytes, connection }) {
  const socket = connect({ host: '127.0.0.1', port: program.port, allowHalfOpen: true }).on('error', () => {})
  onTestFinished(() => socket.destroy())
  const upload = { socket, reply: '', send: promisify(socket.write.bind(socket)) }
  socket.on('data', (chunk) => {
    upload.reply += chunk
  })
  const headers = [`Authorization: Bearer ${bearer}`, `Content-Length: ${bytes}`, `Connection: ${connection}`]
  socket.write(`POST ${path} HTTP/1.1\r\nHost: localhost\r\n${headers.join('\r\n')}\r\n\r\n{`)
  return upload
}

// Python's clients, among others, read no reply until they have sent the whole body.
describe.each(['api', 'relay'])('an upload that is refused at the %s can still be sent to its end', (name) => {
  test.each([
    [401, 'close', '/v1/chat', 'expired', 10 * MIB],
    [413, 'close', '/v1/chat', token, 26 * MIB],
    [404, 'close', '/v1/nowhere', token, 10 * MIB],
    [401, 'keep-alive', '/v1/chat', 'expired', 10 * MIB],
    [404, 'keep-alive', '/v1/nowhere', token, 10 * MIB],
  ])('%i, with Connection: %s', async (status, connection, path, bearer, bytes) => {
    const upload = beginUpload(stack[name], { path, bearer, bytes, connection })
    // As on a slow link, the server has said all it will before the body is there.
    await once(upload.socket, 'end')
    await upload.send(Buffer.alloc(bytes - 1, ' '))
    expect(upload.socket.errored).toBeNull()
    expect(upload.reply).toContain(`HTTP/1.1 ${status} `)
  })
})
