import { parseExactJson } from '@millrace/protocol'
import { RESUME_TAIL_BYTES } from '@millrace/service'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatAnswerPartId, parseAnswerPartId } from '../../apps/chat-api/src/adapters/ids.ts'
import { JsonShapeGuard } from '../../apps/chat-api/src/http/json-shape.ts'
import { formatComment, Received } from '../../apps/chat-api/src/resuming/marks.ts'
import { Tail } from '../../apps/site-relay/src/tail.ts'
import { plainPathOf } from '../../apps/site-relay/src/target.ts'
import { cuts, forAll, split, textOf } from './support.ts'

const jsonText = textOf('"', '\\', '[', ']', '{', ',', '1234567890123456789', '1e400', '__proto__')
const number = fc.stringMatching(/^-?(0|[1-9]\d{0,19})(\.\d{1,19})?([eE][+-]?\d{1,3})?$/)

/** JSON as text, so that its numbers may be any. */
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(number, jsonText.map(JSON.stringify), fc.constantFrom('true', 'false', 'null')),
    fc.array(tie('json'), { maxLength: 4 }).map((items) => `[${items.join(', ')}]`),
    fc
      .uniqueArray(fc.tuple(jsonText, tie('json')), { maxLength: 4, selector: ([key]) => key })
      .map((entries) => `{${entries.map(([key, value]) => `${JSON.stringify(key)}:\n${value}`)}}`),
  ),
}))

function guard(text, places) {
  const shape = new JsonShapeGuard()
  for (const chunk of split(Buffer.from(text), places)) shape.check(chunk)
  return shape
}

/** One spelling for each decimal value. */
function exactValue(written) {
  const [, sign, whole, fraction = '', exponent = 0] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(written)
  const digits = (whole + fraction).replace(/^0+/, '')
  return digits ? `${sign}${digits.replace(/0+$/, '')}e${Number(exponent) - fraction.length + digits.length}` : '0'
}
const exactly = (text) =>
  JSON.parse(text, (_, value, { source }) => (typeof value === 'number' ? exactValue(source) : value))

test('a body keeps the value of each number, wherever its chunks end', () =>
  forAll(json, cuts, (text, places) => {
    const parse = guard(text, places).mayHoldLongNumber ? parseExactJson : JSON.parse
    expect(JSON.stringify(exactly(JSON.stringify(parse(text))))).toBe(JSON.stringify(exactly(text)))
  }))

test('damaged JSON is refused just when `JSON.parse` refuses it', () =>
  forAll(json, fc.nat(), fc.constantFrom('', '"', '0', '.', 'e', '-', ':', '\\'), (text, place, patch) => {
    const [before, after] = split(text, [place])
    const isRefusedBy = (parse) => Promise.try(parse, before + patch + after.slice(1)).then(() => false, Boolean)
    return Promise.all([parseExactJson, JSON.parse].map(isRefusedBy)).then(([ours, theirs]) => ours === theirs)
  }))

test("a body's depth counts brackets, but none in its strings", () =>
  forAll(jsonText, fc.integer({ min: 198, max: 202 }), cuts, (text, depth, places) => {
    const check = () => guard(`${`[${JSON.stringify(text)},`.repeat(depth)}1${']'.repeat(depth)}`, places)
    if (depth > 200) expect(check).toThrow('nested at most 200 deep')
    else check()
  }))

test('a reply that is cut at any byte goes on from there, though its text looks like marks', () => {
  const event = textOf(':0.1-2;', ':', ';', '語', 'data: ', 'x'.repeat(90)).map(
    (text) => `data: ${JSON.stringify(text)}\n\n`,
  )
  return forAll(
    fc.array(event, { minLength: 1, maxLength: 30, size: 'max' }),
    fc.nat(),
    cuts,
    (events, place, places) => {
      const writes = events.map((text) => Buffer.from(`\n\n${text}`))
      const comments = writes.map((_, from) => Buffer.from(formatComment({ epoch: 0, from, to: from + 1, flags: '' })))
      const reply = Buffer.concat(writes.flatMap((write, at) => [comments[at], write]))
      const [arrived] = split(reply, [place])
      const tail = new Tail()
      for (const chunk of split(arrived, places)) tail.push(chunk)
      expect(tail.read().equals(arrived.subarray(-RESUME_TAIL_BYTES))).toBe(true)

      const received = new Received(tail.bytes, tail.read())
      const mark = received.lastComment()
      if (!mark) return received.hasNoWrite && arrived.length < comments[0].length
      const write = writes[mark.from]
      const resumed = Buffer.concat([arrived, received.restOf(write, mark.offset)])
      const end = mark.offset + write.length
      expect(resumed.toString('latin1', 0, end)).toBe(reply.toString('latin1', 0, end))
      expect(resumed.length - end).toBeLessThan(comments[mark.to]?.length ?? 1)
    },
  )
})

test("the id that a client hands back gives the model's own id for the call", () =>
  forAll(fc.nat(1e9 - 1), textOf('.', '1', ' ', '\n', '\u2028', 'call_').filter(Boolean), (position, suffix) => {
    expect(parseAnswerPartId(formatAnswerPartId(`a1.3.${position}`, suffix))).toEqual({
      answerId: 'a1',
      position,
      suffix,
    })
  }))

test('no path that the relay passes on resolves to one outside /v1/', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '%2e', '%2E', '%2f', '%5C', 'a', '#', '?', ';')
  return forAll(fc.string({ unit: piece }), async (rest) => {
    const path = await Promise.try(plainPathOf, `/v1/${rest}`).catch(() => '/v1/')
    for (const read of [path, decodeURIComponent(path)]) expect(new URL(read, 'http://api').pathname).toMatch(/^\/v1\//)
  })
})
