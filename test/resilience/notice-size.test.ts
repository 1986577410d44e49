import { expect, inject, onTestFinished, test } from 'vitest'
import { newId } from '../../packages/engine/src/admission/placement.ts'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { createDatabase } from '../support/postgres.ts'

test.skipIf(!inject('postgresUrl'))('on PostgreSQL, no flush or notice is too large to announce', async () => {
  const DATABASE_URL = await createDatabase(inject('postgresUrl'))
  const [writer, other] = [await openDatabase({ DATABASE_URL }), await openDatabase({ DATABASE_URL })]
  onTestFinished(() => Promise.all([writer.close(), other.close()]))
  const heard = []
  other.cluster.listen((notice) => heard.push(notice))
  await expect.poll(() => heard.splice(0)).toEqual([{ kind: 'missed' }])

  const parts = Array.from({ length: 400 }, () => ({ answerId: newId(), epoch: 0, start: 0, end: 1, entries: '"a"\n' }))
  for (let count = 250; count < 400; count++) expect(await writer.log.append(parts.slice(0, count))).toHaveLength(count)
  await expect.poll(() => heard.length).toBe(150)
  expect(heard[0].answerIds).toHaveLength(250)
  expect(heard.at(-1)).toEqual({ kind: 'appended' })

  writer.cluster.broadcast({ kind: 'changed', owner: '語'.repeat(3000), change: { type: 'ready', data: {} } })
  await expect.poll(() => heard.at(-1)).toEqual({ kind: 'missed' })
})
