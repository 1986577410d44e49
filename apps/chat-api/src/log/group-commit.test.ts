import { expect, test } from 'vitest'
import { AnswerLog } from './answer-log.ts'
import { GroupCommit } from './group-commit.ts'
import { LogWriter } from './log-writer.ts'

test('a backlog is stored in commits of bounded size, with every answer whole', async () => {
  const sizes = []
  const append = async (parts) => {
    sizes.push(parts.length)
    return []
  }
  const commits = new GroupCommit({ append }, {})
  const writers = Array.from({ length: 10 }, (_, id) => new LogWriter(new AnswerLog(`${id}`), 0, commits, () => {}))
  for (const writer of writers) writer.append({ type: 'text', data: 'a'.repeat(600_000) })
  await writers[0].committed()
  for (const writer of writers) writer.append({ type: 'text', data: 'b' })
  await Promise.all(writers.map((writer) => writer.committed()))

  expect(sizes).toEqual([2, 2, 2, 2, 2, 2])
  expect(writers.map(({ log }) => log.end)).toEqual(Array(10).fill(600_001))
})
