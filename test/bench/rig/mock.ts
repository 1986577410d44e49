import { once } from 'node:events'
import { createServer } from 'node:net'
import { createServer as createTlsServer } from 'node:tls'
import { Answer, QUESTION_MARK } from './answer.ts'
import { createHttpReader } from './http-reader.ts'
import { chatApiWire, providerWire, shortReply, toolCallReply } from './mock-wires.ts'
import { CYCLE } from './texts.ts'

/**
 * Stands behind every contender: as a provider at `/v1/chat/completions`, as a chat API at `/v1/chat`, and with a short
 * reply to any GET. A question names the answer that was planned for it. `tls` is a certificate and its key.
 */
export async function startMock(tls) {
  const planned = new Map()
  const sockets = new Set()
  const pacer = createPacer()

  function reply(socket, head, body) {
    if (head.startsWith('GET')) return socket.write(shortReply)
    const mark = body.lastIndexOf(QUESTION_MARK) + QUESTION_MARK.length
    const answer = planned.get(Number.parseInt(body.toString('latin1', mark, mark + 12), 10))
    if (!answer) return socket.end('HTTP/1.1 400 Unplanned Question\r\nContent-Length: 0\r\n\r\n')
    answer.lastRequest = body
    const calls = answer.calledAt.push(performance.now())
    const toolCall = answer.toolCalls[calls - 1]
    if (toolCall) return socket.write(toolCallReply(toolCall, `call_${answer.id}_${calls}`))
    planned.delete(answer.id)
    play(socket, head.startsWith('POST /v1/chat/completions') ? providerWire : chatApiWire, answer, pacer)
  }

  function onConnection(socket) {
    let head
    const parts = []
    const read = createHttpReader({
      onHead(text) {
        head = text
      },
      onBody: (bytes) => parts.push(bytes),
      onEnd: () => reply(socket, head, Buffer.concat(parts.splice(0))),
    })
    sockets.add(socket)
    socket.setNoDelay().on('data', read)
    // A contender that hangs up too early is caught by the check of its answer.
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
  }

  const server = tls ? createTlsServer(tls, onConnection) : createServer(onConnection)
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening')
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`
  return {
    url,
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: 'bench-key', MILLRACE_MODEL: 'gpt-4o' },
    plan(options) {
      const answer = new Answer(options)
      planned.set(answer.id, answer)
      return answer
    },
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}

function play(socket, wire, answer, pacer) {
  const { frames, offsets, cycle } = wire.texts[answer.text]

  function end() {
    answer.release = answer.holds ? end : undefined
    if (!answer.holds) socket.write(wire.ending)
  }

  function writeAll() {
    const now = performance.now()
    while (answer.sent < answer.tokens) {
      const place = answer.placeOf(answer.sent)
      const count = Math.min(answer.tokens - answer.sent, CYCLE - place)
      socket.write(cycle.subarray(offsets[place], offsets[place + count]))
      answer.sent += count
    }
    answer.writtenAt = new Array(answer.sent).fill(now)
    end()
  }

  function writeNext(ms) {
    if (socket.destroyed) return
    answer.writtenAt.push(performance.now())
    socket.write(frames[answer.placeOf(answer.sent++)])
    if (answer.sent >= answer.tokens) return end()
    // Each answer keeps to a phase of its own, so that tokens arrive evenly and not in waves.
    pacer.at(ms + answer.paceMs - ((ms + answer.id) % answer.paceMs), writeNext)
  }

  socket.cork()
  socket.write(wire.opening)
  if (answer.paceMs > 0) writeNext(Math.floor(performance.now()))
  else writeAll()
  socket.uncork()
}

/** One timer for all streams. After a late turn it catches up, so that the rate holds. */
function createPacer() {
  const due = new Map()
  let nextMs = 0
  let timer

  function turn() {
    for (const now = performance.now(); nextMs <= now; nextMs++) {
      for (const task of due.get(nextMs) ?? []) task(nextMs)
      due.delete(nextMs)
    }
    timer = due.size > 0 ? timer.refresh() : undefined
  }

  return {
    at(ms, task) {
      if (!timer) {
        nextMs = Math.floor(performance.now())
        timer = setTimeout(turn, 1)
      }
      const slot = Math.max(ms, nextMs)
      if (due.has(slot)) due.get(slot).push(task)
      else due.set(slot, [task])
    },
  }
}
