import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { exportSchema, sessionSchema } from '@millrace/protocol'
import { beforeAll, beforeEach, expect, test } from 'vitest'
import { askAndHold, lastPrompt } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'

const PNG = Buffer.concat([Buffer.from('89504e47', 'hex'), Buffer.alloc(2_000_000, 'pixels!')]).toString('base64')

describeEachStore('history', (start) => {
  let stack
  let user
  beforeAll(async () => {
    stack = await start()
  })
  beforeEach(async () => {
    let count = 0
    stack.provider.script = (reply) => reply.text(`answer ${++count}`).finish()
    user = await stack.user()
  })
  const titles = async (query = '') => (await user.get(`/v1/sessions${query}`)).sessions.map(({ title }) => title)

  test('edit and regenerate make branches, lose nothing, and can be switched between', async () => {
    const first = (await user.ask('one')).ids
    const { sessionId } = first
    const second = (await user.ask({ message: 'two', sessionId })).ids
    const third = (await user.ask({ message: 'three', sessionId })).ids

    await user.ask({ regenerate: second.questionId })
    expect(lastPrompt(stack)).toEqual(['one', 'answer 1', 'two'])
    await user.ask({ message: 'after', sessionId })
    expect(lastPrompt(stack)).toEqual(['one', 'answer 1', 'two', 'answer 4', 'after'])
    await user.ask({ message: 'TWO', edit: second.questionId, sessionId })
    expect(lastPrompt(stack)).toEqual(['one', 'answer 1', 'TWO'])

    const switched = await user.send('PATCH', `/v1/sessions/${sessionId}`, { currentAnswerId: second.answerId })
    expect(switched.body.currentAnswerId).toBe(third.answerId)
    await user.ask({ message: 'back', sessionId })
    expect(lastPrompt(stack)).toEqual(['one', 'answer 1', 'two', 'answer 2', 'three', 'answer 3', 'back'])

    const { questions } = sessionSchema.parse(await user.get(`/v1/sessions/${sessionId}`))
    expect(questions.map(({ message, answers }) => [message, ...answers.map(({ text }) => text)])).toEqual([
      ['one', 'answer 1'],
      ['two', 'answer 2', 'answer 4'],
      ['three', 'answer 3'],
      ['after', 'answer 5'],
      ['TWO', 'answer 6'],
      ['back', 'answer 7'],
    ])
    expect(questions[4].parentAnswerId).toBe(first.answerId)
  })

  test('a long session is read whole, with its running answer as far as it has come', async () => {
    const { sessionId } = (await user.ask('0')).ids
    for (let turn = 1; turn < 50; turn++) await user.ask({ message: `${turn}`, sessionId })
    const { answer, reply } = await askAndHold(stack, user, { message: '50', sessionId })
    reply.text('So far')
    await answer.until('So far')

    const { questions } = await user.get(`/v1/sessions/${sessionId}`)
    expect(questions.map(({ message }) => Number(message))).toEqual([...Array(51).keys()])
    expect(questions[50].answers).toMatchObject([{ status: 'running', text: 'So far', usage: null }])
    reply.finish()
  })

  test('sessions are titled, renamed, and paged with the latest first', async () => {
    const { sessionId } = (await user.ask('  A\n first\0 question')).ids
    await user.ask(`${'x'.repeat(78)}🙂 and more`)
    await user.ask('Third')
    expect(await titles()).toEqual(['Third', `${'x'.repeat(78)}…`, 'A first\ufffd question'])

    await user.send('PATCH', `/v1/sessions/${sessionId}`, { title: 'Renamed\0' })
    await user.ask({ message: 'Again', sessionId })
    const page = await user.get('/v1/sessions?limit=2')
    expect(page.sessions.map(({ title }) => title)).toEqual(['Renamed\ufffd', 'Third'])
    const last = await user.get(`/v1/sessions?limit=1&cursor=${page.nextCursor}`)
    expect(last).toEqual({ sessions: [expect.objectContaining({ title: `${'x'.repeat(78)}…` })] })
  })

  test('search finds words in titles, questions and answers, in any script and case', async () => {
    const { sessionId } = (await user.ask('Büro')).ids
    await user.ask({ message: '返品は三十日以内です Straße', sessionId })
    await user.ask('100% sure')
    const search = (words) => titles(`?q=${encodeURIComponent(words)}`)

    expect(await search('BÜRO 返品')).toEqual(['Büro'])
    expect(await search('STRASSE')).toEqual(['Büro'])
    expect(await search('answer 3')).toEqual(['100% sure'])
    expect(await search('%')).toEqual(['100% sure'])
    expect(await search('answer')).toHaveLength(2)
    expect(await search('büro sure')).toEqual([])
  })

  test('a search passes over accents, and gives the text around the word', async () => {
    const { sessionId } = (await user.ask('Lunch')).ids
    await user.ask({ message: `${'Maße ﬁnden 😀 '.repeat(500)}so is the\nCafé open? ${'かき '.repeat(99)}`, sessionId })
    const snippets = async (words) =>
      (await user.get(`/v1/sessions?q=${encodeURIComponent(words)}`)).sessions.map(({ snippet }) => snippet)

    for (const words of ['cafe', 'lunch CAFE\u0301'])
      expect(await snippets(words)).toEqual([`…ﬁnden 😀 so is the Café open? ${'かき '.repeat(29)}かき…`])
    expect(await snippets('lünch')).toEqual([undefined])
    expect(await snippets('かぎ')).toEqual([])
  })

  test('an answer takes feedback, which can be withdrawn', async () => {
    const path = `/v1/answers/${(await user.ask('Hi')).ids.answerId}`
    await user.send('POST', `${path}/feedback`, { rating: 'down', comment: 'Too short' })
    expect((await user.get(path)).feedback).toEqual({ rating: 'down', comment: 'Too short' })
    await user.send('POST', `${path}/feedback`, { rating: null })
    expect((await user.get(path)).feedback).toBeUndefined()
  })

  test('attachments reach the model, in later turns too, and can be read back and exported', async () => {
    const notes = Buffer.from('\ufeffnötes', 'utf16le').toString('base64')
    const attachments = [
      { name: 'notes.html', mediaType: 'text/html', data: `${notes.slice(0, 8)}\r\n${notes.slice(8)}\n` },
      { name: 'photo.jpg', mediaType: 'image/jpeg', data: `data:image/jpeg;base64,${PNG}` },
    ]
    const { sessionId, questionId } = (await user.ask({ message: 'Look', attachments })).ids
    await user.ask({ message: 'Again', sessionId })

    expect(lastPrompt(stack)[0]).toEqual(
      expect.arrayContaining([
        { type: 'text', text: '<file name="notes.html">\nnötes\n</file>\n\nLook' },
        { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } },
      ]),
    )
    const download = await user.fetch('GET', `/v1/questions/${questionId}/attachments/0`)
    expect(download.headers.get('content-type')).toBe('application/octet-stream')
    expect(Buffer.from(await download.arrayBuffer()).toString('base64')).toBe(notes)

    const { sessions, usage } = exportSchema.parse(await user.get('/v1/me/export'))
    expect(sessions[0].questions[0].attachments.map(({ data }) => data)).toEqual([notes, PNG])
    expect(usage).toMatchObject([{ inputTokens: 20, outputTokens: 10 }])
  })

  test.each(['', ' \n'])(
    'an image with the message %j reaches the model with no blank text, later too',
    async (message) => {
      const attachments = [{ name: 'photo.png', mediaType: 'image/png', data: PNG }]
      const { sessionId } = (await user.ask({ message, attachments })).ids
      const image = [{ type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } }]
      expect(lastPrompt(stack)[0]).toEqual(image)
      await user.ask({ message: 'Again', sessionId })
      expect(lastPrompt(stack)[0]).toEqual(image)
    },
  )

  test('erasing stops a running answer, leaves no word of it in the store, and keeps the usage', async () => {
    const countPieces = async () => (await stack.query('select start from file_pieces')).length
    const piecesBefore = await countPieces()
    const attachments = [{ name: 'a.txt', mediaType: 'text/plain', data: btoa('xyzzy'.repeat(90_000)) }]
    await user.ask({ message: 'xyzzy finished', attachments })
    const { answer, reply } = await askAndHold(stack, user, 'xyzzy running')
    reply.text('xyzzy partial')
    await answer.until('partial')

    expect((await user.send('DELETE', '/v1/me')).status).toBe(204)
    expect((await answer.closed).ending).toEqual({ reason: 'cancelled' })
    expect((await user.send('GET', `/v1/answers/${answer.ids.answerId}`)).status).toBe(404)
    expect(await user.get('/v1/me/export')).toMatchObject({ sessions: [], usage: [{ outputTokens: 9 }] })
    expect(await stack.query("select 1 from log_parts where entries like '%xyzzy%'")).toEqual([])
    expect(await stack.query("select 1 from questions where message like '%xyzzy%'")).toEqual([])
    expect(await countPieces()).toBe(piecesBefore)
    for (const name of readdirSync(stack.dataDir))
      expect(readFileSync(join(stack.dataDir, name)).includes('xyzzy')).toBe(false)
  })

  test('another tab hears of the caller’s own changes, and of nobody else’s', async () => {
    const tab = await user.stream('GET', '/v1/events')
    await (await stack.user()).ask('Not mine')
    const ids = (await user.ask('Mine')).ids
    await user.send('DELETE', `/v1/sessions/${ids.sessionId}`)
    await tab.until(() => tab.events.length === 5)
    tab.leave()

    expect(tab.events.map(({ type, data }) => [type, data])).toEqual([
      ['ready', {}],
      ['answer', { ...ids, status: 'running' }],
      ['session', { sessionId: ids.sessionId, change: 'updated' }],
      ['answer', { ...ids, status: 'done' }],
      ['session', { sessionId: ids.sessionId, change: 'deleted' }],
    ])
  })

  test('retention erases the sessions that are older, and no others', async () => {
    const kept = await start({ config: { retention: { days: 30 } } })
    const caller = await kept.user()
    const { sessionId } = (await caller.ask('Old')).ids
    await caller.ask('New')
    await kept.query(`update sessions set updated_at = updated_at - 2678400000 where id = '${sessionId}'`)
    await kept.restartApi()

    await expect.poll(() => kept.query('select message from questions')).toEqual([{ message: 'New' }])
    expect((await caller.get('/v1/sessions')).sessions).toMatchObject([{ title: 'New' }])
  })
})
