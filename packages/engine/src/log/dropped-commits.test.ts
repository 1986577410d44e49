import { expect, test } from 'vitest'
import { AnswerLog } from './answer-log.ts'

const text = (data) => ({ type: 'text', data })
const epoch = (data) => ({ type: 'epoch', data })

test.each([
  ['one writer', 1, [text('kept '), epoch(1), text('other words')]],
  ['two writers', 2, [text('kept '), epoch(1), text('other words'), epoch(2), text(' and more')]],
])('a copy that holds dropped commits is lost, never spliced onto what %s wrote since', (_, lastEpoch, stored) => {
  const log = new AnswerLog('answer')
  log.extend(0, 0, [text('kept dropped')])
  log.extend(0, lastEpoch, stored)

  expect([log.state, log.entries()]).toEqual(['lost', [text('kept dropped')]])
})
