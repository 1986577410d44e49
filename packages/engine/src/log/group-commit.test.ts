import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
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

test('a busy instance waits for parts to gather, until there are enough or one is urgent', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
  onTestFinished(() => vi.useRealTimers())
  const append = vi.fn(async () => [])
  const commits = Object.assign(new GroupCommit({ append, partsWorthACommit: 3 }, {}), { writers: 1000 })
  const [a, b, c] = ['a', 'b', 'c'].map((id) => new LogWriter(new AnswerLog(id), 0, commits, () => {}))
  const write = async (writer) => {
    writer.append({ type: 'text', data: 'x' })
    await nextTurn()
    return append.mock.calls.map(([parts]) => parts.length)
  }

  expect(await write(a)).toEqual([])
  expect(await write(b)).toEqual([])
  expect(await write(c)).toEqual([3])
  expect(await write(a)).toEqual([3])
  b.hurry()
  expect(await write(b)).toEqual([3, 2])
  expect(await write(c)).toEqual([3, 2])
  await vi.advanceTimersByTimeAsync(10)
  expect([a, b, c].map(({ log }) => log.end)).toEqual([2, 2, 2])
})
