import { Writable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { ReplyWriter } from './reply-writer.ts'

function startReply() {
  const writes = []
  const response = new Writable({
    write(chunk, _encoding, done) {
      writes.push(String(chunk))
      done()
    },
  })
  Object.assign(response, { writeHead() {}, flushHeaders() {} })
  const writer = new ReplyWriter(response, { pause() {}, resume() {} }, 1000)
  writer.start(200, {})
  return { writer, response, writes, write: (text) => writer.write(Buffer.from(text)) }
}

async function startStreams(length) {
  const replies = Array.from({ length }, startReply)
  await nextTurn()
  return replies
}

const countEnded = (replies) => replies.filter(({ response }) => response.writableEnded).length

test('a token does not wait for a crowd that follows it, and each reply still gets one write', async () => {
  const replies = await startStreams(100)
  for (const { write } of replies) for (const text of ['a', 'b']) write(text)
  expect(replies[0].writes).toEqual(['ab'])
  await nextTurn()
  expect(replies.map(({ writes }) => writes)).toEqual(replies.map(() => ['ab']))
})

test('a crowd ends a few at a time, behind the tokens of others, and without those whose client has left', async () => {
  const [other, leaver, ...crowd] = await startStreams(42)
  for (const { writer, write } of [...crowd, leaver]) {
    write('last')
    writer.end()
  }
  other.write('token')
  leaver.writer.dispose()
  await nextTurn()
  expect([other.writes, countEnded(crowd)]).toEqual([['token'], 16])

  await nextTurn()
  await nextTurn()
  expect([countEnded(crowd), countEnded([leaver])]).toEqual([40, 0])
  expect(crowd.map(({ writes }) => writes)).toEqual(crowd.map(() => ['last']))
})

test('replies that come whole end at once', () => {
  const replies = Array.from({ length: 40 }, () => {
    const reply = startReply()
    reply.write('whole')
    reply.writer.end()
    return reply
  })
  expect(countEnded(replies)).toBe(40)
})
