import { expect, test } from 'vitest'
import { describeEachStore } from '../support/stores.ts'
import { useCompany } from './second-month/company.ts'
import { testOversight } from './second-month/oversight.ts'
import { testRestarts } from './second-month/restarts.ts'
import { testSpending } from './second-month/spending.ts'
import { testUsers } from './second-month/users.ts'
import { adminConfig, newTenant } from './support.ts'

// The subjects share one stack. The last one stops it.
describeEachStore('administration', (start) => {
  useCompany(start)
  testSpending()
  testUsers()
  testOversight()
  testRestarts()
})

describeEachStore('retention', (start) => {
  test('removes old sessions and audit rows, but none of a user who is held', async () => {
    const days = 0.2 / 86_400
    const stack = await start({ config: { ...adminConfig, retention: { days }, audit: { days } } })
    const { admin, user } = await newTenant(stack, stack.url, '')
    const [ada, bob] = await Promise.all([user('ada'), user('bob')])
    await admin.setHeld('ada', true)
    await ada.ask('Kept')
    await admin.setBlocked('bob', false)
    await bob.ask('Not kept')
    const countsOf = async (one, name) => [
      (await one.get('/v1/sessions')).sessions.length,
      (await admin.audit({ user: name })).items.length,
    ]

    await expect.poll(() => countsOf(bob, 'bob')).toEqual([0, 0])
    expect(await countsOf(ada, 'ada')).toEqual([1, 1])
    await admin.setHeld('ada', false)
    await expect.poll(() => countsOf(ada, 'ada')).toEqual([0, 0])
  })
})
