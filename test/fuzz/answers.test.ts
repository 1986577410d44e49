import { parse as parseCsv } from 'csv-parse/sync'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { usageCsv } from '../../packages/engine/src/admin/formats.ts'
import { citationsIn } from '../../packages/engine/src/answer/citations.ts'
import { fillIn, findUnknownVariable, parseTemplate } from '../../packages/engine/src/assistants/template.ts'
import { formatCursor, parseCursor } from '../../packages/engine/src/log/cursor.ts'
import { BOUNDARY, deserialize, serialize } from '../../packages/engine/src/log/entry.ts'
import { ThinkTags } from '../../packages/engine/src/model/chat/think-tags.ts'
import { CallCollector } from '../../packages/engine/src/model/wire/call-collector.ts'
import { cuts, forAll, split, textOf } from './support.ts'

test('think tags part any text as a pattern over the whole text does, wherever the deltas end', () => {
  const text = textOf('<think>', '</think>', '<', '</', '<thi', 'nk>', '\n', '\r', ' ', ' '.repeat(8), 'a')
  return forAll(
    fc.oneof(text, fc.constant('</')),
    cuts,
    fc.constantFrom('leading', 'unopened'),
    (whole, places, mode) => {
      const got = { reasoning: '', text: '' }
      const tags = new ThinkTags(
        { reasoning: (more) => (got.reasoning += more), text: (more) => (got.text += more) },
        mode,
      )
      for (const delta of split(whole, places)) tags.push(delta)
      tags.end(true)
      const opened = /^\s{0,16}<think>(.*?)(?:<\/think>[\r\n]*(.*))?$/s.exec(whole)
      const unopened = mode === 'unopened' && /^(.*?)<\/think>[\r\n]*(.*)$/s.exec(whole)
      const [, reasoning, rest = ''] = opened || unopened || ['', mode === 'leading' ? '' : expect.any(String), whole]
      expect(got).toEqual({ reasoning, text: rest })
    },
  )
})

test('parallel calls come out whole, however their deltas are split and interleaved', () => {
  const input = fc.dictionary(textOf('a'), fc.oneof(textOf('{', '}', '"'), fc.constant({})), { maxKeys: 3 })
  const call = fc.tuple(fc.constantFrom('find', 'save'), input.map(JSON.stringify), cuts)
  return forAll(fc.array(call, { maxLength: 4 }), fc.array(fc.nat()), fc.boolean(), (calls, turns, repeatsId) => {
    const collector = new CallCollector()
    const waiting = calls.map(([name, json, places], index) => {
      collector.add({ index, id: `id${index}`, function: { name, arguments: '' } })
      const id = repeatsId ? `id${index}` : undefined
      return split(json, places).map((piece) => ({ index, id, function: { arguments: piece } }))
    })
    const early = turns.flatMap((turn) => waiting[turn % waiting.length]?.shift() ?? [])
    for (const delta of [...early, ...waiting.flat()]) collector.add(delta)
    expect(collector.calls()).toEqual(calls.map(([name, json], index) => ({ id: `id${index}`, name, arguments: json })))
  })
})

test('a stored log gives back its entries and its citations, though its text looks like either', () => {
  const text = textOf('\n', '\u2028', '"', '["citation",{}]', '["tool",', ',1234567890123456789', '\ud83d', ' ')
  const entry = fc.oneof(
    fc.constant(BOUNDARY),
    text.map((data) => ({ type: 'text', data })),
    text.map((title) => ({ type: 'citation', data: { index: 1, title } })),
    text.map((result) => ({ type: 'tool', data: { result, arguments: { id: JSON.rawJSON('1234567890123456789') } } })),
  )
  return forAll(fc.array(entry), (entries) => {
    const stored = serialize(entries)
    expect(deserialize(stored)).toEqual(entries)
    expect(citationsIn(stored)).toEqual(entries.filter(({ type }) => type === 'citation').map(({ data }) => data))
  })
})

test('a cursor is read only where it says what it would be written as', () =>
  forAll(fc.nat(1e9 - 1), fc.nat(), textOf('.', '-', '1', '\n', ' ', 'e', '٣'), (end, place, patch) => {
    const written = formatCursor('a1', 7, end)
    expect(parseCursor(written)).toEqual({ answerId: 'a1', epoch: 7, end })
    const damaged = split(written, [place]).join(patch)
    const read = parseCursor(damaged)
    if (read) expect(formatCursor(read.answerId, read.epoch, read.end)).toBe(damaged.replace(/\.0+(?=\d)/g, '.'))
  }))

test("instructions keep their words, and a caller's name stays out of the shared part and on one line", () => {
  const template = textOf('{{user.name}}', '{{ date }}', '{{', '}}', '{', '\n', '\n\n', ' ', 'a')
  const name = textOf('\n', '\u2028', '\u0085', '{{date}}', '$&', '<', '"', ' ', 'a')
  return forAll(
    template.filter((text) => !findUnknownVariable(text)),
    name,
    (text, name) => {
      const fill = (part) => fillIn(part, { name }, 'today')
      const { shared, personal } = parseTemplate(text)
      expect(fill(shared)).toBe(shared)
      expect((shared + fill(personal)).replace(/\s/g, '')).toBe(fill(text).replace(/\s/g, ''))
      expect(fill('{{user.name}}')).not.toMatch(/[\p{Cc}\u2028\u2029<]|today/u)
    },
  )
})

test('a report in CSV gives back each name, and has no formula under any separator', () =>
  forAll(textOf('=', '+', '@', ',', ';', '\t', '"', '\n', '\r', ' ', 'a'), async (user) => {
    const rows = () => [[{ user, inputTokens: 1, outputTokens: 2, cost: 3 }]]
    const csv = (await Array.fromAsync(usageCsv({ by: ['user'], rows }))).join('')
    const [, [cell, ...amounts]] = parseCsv(csv)
    expect([cell.replaceAll("'", ''), ...amounts]).toEqual([user.replaceAll("'", ''), '1', '2', '3'])
    for (const piece of csv.split(/[,;\t\r\n]/)) expect(piece).not.toMatch(/^[\s"]*[=+\-@]/)
  }))
