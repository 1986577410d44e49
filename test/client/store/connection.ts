import { expect, test } from 'vitest'
import { ask, askAndHold, link, load, reload, settled, until } from './page.ts'

export function testConnection() {
  test('a stop gets through once the link is back, also after a reload', async () => {
    const page = load()
    await askAndHold(page.chat, 'Go on')
    link.cut()
    page.chat.stop()
    await until(() => page.store.connection.status.value === 'reconnecting')
    expect(page.chat.stopping.value).toBe(true)
    const { chat } = reload(page)
    await until(() => chat.loadProblem.value)
    link.heal()
    await settled(chat)
    expect(chat.turns.value[0].answer).toMatchObject({ text: 'So far', reason: 'cancelled' })
  })

  test('notices a silent link, and replaces a connection that has died', async () => {
    const { store, chat } = load()
    const reply = await askAndHold(chat, 'Go on')
    link.silence()
    await until(() => store.connection.status.value === 'slow')
    link.heal()
    reply.text(',')
    await until(() => chat.live.value.text === 'So far,' && store.connection.status.value === 'open')

    // Only the answer's own stream stays silent, as when a router has forgotten it.
    store.close()
    let streams = 0
    const deaf = load({
      chatId: chat.id.value,
      fetch: (url, init) =>
        /answers.*events/.test(url) && streams++ === 0
          ? Promise.resolve(new Response(new ReadableStream(), { headers: { 'content-type': 'text/event-stream' } }))
          : fetch(url, init),
    }).chat
    await until(() => deaf.live.value?.text === 'So far,')
    reply.text(' so good')
    await until(() => deaf.live.value.text === 'So far, so good')
    reply.finish()
  })

  test('a notice that the server was not reached goes when it is, and a failed search shows no list', async () => {
    const { store, chat } = load()
    await ask(chat, 'Is the café open?')
    await until(() => store.list.sessions.value?.length)
    link.cut()
    expect(await store.attempt(chat.rate(chat.turns.value[0].answer, { rating: 'up' }))).toBe(false)
    expect(store.problems.notice.value.message).toBe('The server could not be reached.')
    store.list.search('"open café"?')
    await until(() => store.list.problem.value)
    expect(store.list.sessions.value).toBeUndefined()
    link.heal()
    await until(() => !store.problems.notice.value && store.list.sessions.value?.length === 1)
  })
}
