import { expect, test } from 'vitest'
import { run } from '../../cli/command.ts'
import { askAndHold } from '../../support/held-reply.ts'
import { isStored } from '../support.ts'
import { ALL_TIME, adminApi, auditOf, command, exportOf, stack, storeEnv, tenant } from './company.ts'

export function testUsers() {
  test('shows thumbs-down feedback with the rated question and answer alone, until it is withdrawn or erased', async () => {
    const ada = await tenant.user('ada')
    const { sessionId } = (await ada.ask('A private first question')).ids
    const rated = []
    for (const rating of ['down', 'up', 'down', 'down']) {
      const { answerId } = (await ada.ask({ sessionId, message: `Question ${rated.length}` })).ids
      await ada.send('POST', `/v1/answers/${answerId}/feedback`, { rating, comment: 'Wrong' })
      rated.push(answerId)
    }
    await ada.send('POST', `/v1/answers/${rated[2]}/feedback`, { rating: null })

    const first = await tenant.admin.feedback({ rating: 'down', limit: 1 })
    const shared = { user: 'ada', rating: 'down', comment: 'Wrong', model: 'small', ratedAt: expect.any(String) }
    expect(first.items).toEqual([{ ...shared, answerId: rated[3], question: 'Question 3', answer: 'Hello' }])
    expect(await tenant.admin.feedback({ rating: 'down', cursor: first.nextCursor })).toEqual({
      items: [{ ...shared, answerId: rated[0], question: 'Question 0', answer: 'Hello' }],
    })
    expect((await command('feedback', '--rating', 'down')).match(/Question \d|private/g)).toEqual([
      'Question 3',
      'Question 0',
    ])
    await tenant.admin.setHeld('ada', true)
    await ada.send('DELETE', `/v1/sessions/${sessionId}`)
    expect(await tenant.admin.feedback()).toEqual({ items: [] })
  })

  test('a hold outranks every erasure and store: false, and hides from the user what they erase', async () => {
    const ada = await tenant.user('ada')
    const first = await ada.ask('Evidence one')
    await tenant.admin.setHeld('ada', true)
    await ada.send('DELETE', `/v1/sessions/${first.ids.sessionId}`)
    await ada.ask('Evidence two')
    await ada.send('DELETE', '/v1/me')
    await ada.send('POST', '/v1/chat/completions', {
      model: 'small',
      store: false,
      messages: [{ role: 'user', content: 'Evidence three' }],
    })
    await expect.poll(async () => (await tenant.admin.user('ada')).hiddenSessions).toBe(3)
    await ada.ask('Evidence four')

    expect(await tenant.admin.erase('ada')).toMatchObject({ held: true, sessions: 0, hiddenSessions: 4 })
    expect((await ada.get('/v1/me/export')).sessions).toEqual([])
    expect((await ada.send('GET', `/v1/answers/${first.ids.answerId}`)).status).toBe(404)
    const { sessions } = await exportOf('ada')
    expect(
      sessions.map(({ erased, title, questions: [{ message, answers }] }) => [erased, title, message, answers[0].text]),
    ).toEqual(['one', 'two', 'three', 'four'].map((word) => [true, `Evidence ${word}`, `Evidence ${word}`, 'Hello']))
    expect(JSON.parse(await command('export', 'ada')).sessions).toEqual(sessions)

    await ada.ask('Never erased')
    await tenant.admin.setHeld('ada', false)
    expect((await exportOf('ada')).sessions.map(({ title }) => title)).toEqual(['Never erased'])
    await expect.poll(() => isStored(stack, 'Evidence')).toBe(false)
  })

  test("the command erases a leaver's data beside the API, running answer included, and says what the audit keeps", async () => {
    const ada = await tenant.user('ada')
    const { answer, reply } = await askAndHold(stack, ada, 'A leaver asks')
    reply.text('A leaver is told')
    await answer.until('told')

    expect(await command('erase', 'ada')).toMatch(/, 0 sessions\.\nThe audit keeps 1 row about them until \d{4}/)
    expect((await answer.closed).ending).toEqual({ reason: 'cancelled' })
    await expect.poll(() => isStored(stack, 'A leaver')).toBe(false)
    expect((await tenant.admin.usage(ALL_TIME)).total.inputTokens).toBe(answer.usage.inputTokens)
    expect((await auditOf('ada'))[0]).toMatchObject({
      action: 'user.erased',
      actor: null,
      details: { operator: expect.any(String) },
    })
  })

  test.for([
    ['the API', () => tenant.admin.setBlocked('ada', true)],
    ['the command', () => command('block', 'ada')],
  ])(
    'a block through %s ends streams and answers, and refuses tokens and tickets until it is lifted',
    async ([, block]) => {
      const [ada, namesake] = await Promise.all([tenant.user('ada'), stack.user({ sub: 'ada' })])
      const { answer, reply } = await askAndHold(stack, ada)
      const path = `/v1/answers/${answer.ids.answerId}`
      const { ticket } = (await ada.send('POST', `${path}/tickets`)).body
      const changes = await (await ada.at(adminApi.url)).stream('GET', '/v1/events')
      const other = await askAndHold(stack, namesake)

      await block()
      await Promise.all([answer.closed, changes.closed])
      await expect.poll(() => reply.response.destroyed).toBe(true)
      await expect.poll(async () => (await ada.send('GET', '/v1/sessions')).body.code).toBe('user_blocked')
      expect((await fetch(`${stack.url}${path}/events?ticket=${ticket}`)).status).toBe(403)
      other.reply.text('Undisturbed').finish()
      expect((await other.answer.closed).text).toBe('Undisturbed')

      await tenant.admin.setBlocked('ada', false)
      await expect.poll(async () => (await ada.get(path)).reason).toBe('cancelled')
      await expect(tenant.admin.setBlocked('root', true)).rejects.toMatchObject({ status: 400 })
    },
  )

  test('the command acts on nobody until it is told the tenant', async () => {
    await (await tenant.user('ada')).ask('Hi')
    expect(await run(['admin', 'block', 'ada'], { env: storeEnv() })).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Name one with --tenant'),
    })
  })
}
