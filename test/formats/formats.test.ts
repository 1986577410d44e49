import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { lastPrompt } from '../support/held-reply.ts'
import { startApi } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'

/** The variables for a data folder that holds the stored format, after `change`. */
function restore(change) {
  const folder = makeFolder()
  onTestFinished(folder.close)
  const file = new Sqlite(join(folder.path, 'millrace.db'))
  file.pragma('foreign_keys = off')
  file.exec(readFileSync(join(import.meta.dirname, 'format-1.sql'), 'utf8') + change).close()
  return { MILLRACE_DATA_DIR: folder.path }
}

test('a store of format 1 opens whole, honours its cursors, and can be asked in', async () => {
  const stack = await startStack({ relay: false, env: restore('update instances set expires_at = 0') })
  onTestFinished(stack.close)
  const user = await stack.user({ sub: 'user-1', tenant: 'acme' })
  const [{ sessionId, currentAnswerId }] = (await user.get('/v1/sessions')).sessions
  await (await user.follow(currentAnswerId)).closed

  const { sessions, usage } = await user.get('/v1/me/export')
  const [first, second] = sessions[0].questions
  expect(first).toMatchObject({ message: 'Where is it?', attachments: [{ name: 'order.txt', data: btoa('order 7') }] })
  expect(first.answers).toMatchObject([
    {
      text: 'Looking. It ships 語🙂.',
      reasoning: 'Look it up.',
      tools: [{ name: 'lookup', arguments: { order: 7 }, status: 'failed' }],
      usage: { inputTokens: 50, outputTokens: 10 },
      feedback: { rating: 'up' },
    },
  ])
  expect(second.answers).toMatchObject([{ text: 'On Mon', error: { code: 'interrupted' } }])
  expect(usage[0].inputTokens).toBeGreaterThanOrEqual(50)

  const { answerId } = first.answers[0]
  expect((await (await user.follow(answerId, `${answerId}.0.23`)).closed).text).toBe('It ships 語🙂.')
  await user.ask({ message: 'Go on', sessionId })
  expect(lastPrompt(stack).slice(-4)).toEqual(['It ships 語🙂.', 'And when?', 'On Mon', 'Go on'])
})

test('a store from a newer release is refused by name', async () => {
  const env = restore('insert into schema_version values (2), (3)')
  await expect(startApi({ env })).rejects.toThrow('format 3, from a newer Millrace')
})
