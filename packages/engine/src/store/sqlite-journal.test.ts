import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import type { LogPart } from './database.ts'
import { Journal } from './sqlite-journal.ts'

function part(answerId: string, start: number, entries: string): LogPart {
  return { answerId, epoch: 0, start, end: start + entries.length, entries }
}

test('a very long part is stored once, after what the journal holds of its answer', () => {
  const file = new Sqlite(':memory:').exec(`
    create table running (answer_id, end_position);
    create table log_parts (answer_id, epoch, start_position, end_position, entries);
    insert into running values ('long', 0), ('short', 0)`)
  const journal = new Journal(file)
  journal.append([part('long', 0, 'ab')])
  journal.append([part('short', 0, 'c'), part('long', 2, 'x'.repeat(300_000))])

  const rows = (query: string): unknown[] => file.prepare(query).raw().all()
  expect(rows('select * from journal')).toEqual([])
  expect(rows('select answer_id, start_position, end_position, substr(entries, 1, 3) from log_parts')).toEqual([
    ['long', 0, 300_002, 'abx'],
    ['short', 0, 1, 'c'],
  ])
})
