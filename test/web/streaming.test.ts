import { beforeAll, expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { askInPage, describeInChromium, holdReply } from './harness.ts'

describeInChromium('an answer, through the relay', ({ openChat }) => {
  let mcp
  let stack
  beforeAll(async () => {
    mcp = await startMcp({ refund: { run: ({ order }) => `refunded ${order}` } })
    // A relay that resumes would hide a restart from the page.
    const relay = { config: { relay: { resumeSeconds: 0 } } }
    stack = await startStack({ relay, config: { mcpServers: { shop: { url: mcp.url } } } })
    return () => Promise.all([stack.close(), mcp.close()])
  })

  test('carries on after a reload in the second turn, and a second tab follows it', async () => {
    const chat = await openChat(stack)
    const first = await askInPage(stack, chat, 'First')
    first.text('One').finish()
    await chat.ended()
    const other = await chat.open(chat.page.url())
    await other.ended()

    const reply = await askInPage(stack, chat, 'Second')
    reply.text('Before ', 'the reload,')
    for (const tab of [chat, other]) await expect.poll(tab.answers).toEqual(['One', 'Before the reload,'])
    await chat.box.fill('A draft')
    await chat.page.reload()
    await expect.poll(chat.answers).toEqual(['One', 'Before the reload,'])
    reply.text(' and after.').finish()

    for (const tab of [chat, other]) {
      await tab.ended(2)
      expect(await tab.questions()).toEqual(['First', 'Second'])
      expect(await tab.answers()).toEqual(['One', 'Before the reload, and after.'])
    }
    expect(await chat.box.inputValue()).toBe('A draft')
  })

  test('waits for approval, and runs the tool only when it is given', async () => {
    const chat = await openChat(stack)
    for (const [index, decision] of ['Deny', 'Approve'].entries()) {
      stack.provider.script = inTurn(
        (reply) => reply.calls(['shop__refund', { order: 'A\u202e7' }]).finish('tool_calls'),
        (reply) => reply.text(`After ${decision}`).finish(),
      )
      await chat.ask('Refund it')
      await chat.see('"order": "A\\u202e7"')
      await chat.see('A tool is waiting for your approval.')
      expect(mcp.calls).toEqual([])
      await chat.button(decision).click()
      await chat.ended(index + 1)
    }
    expect(await chat.answers()).toEqual(['After Deny', 'After Approve'])
    expect(mcp.calls).toHaveLength(1)
    await chat.see('Denied: shop__refund')
    await chat.page.getByText('Used shop__refund').click()
    await chat.see('refunded A')
  })

  test('stops, keeping its text', async () => {
    const chat = await openChat(stack)
    const reply = await askInPage(stack, chat, 'Go on')
    reply.text('So far')
    await chat.see('So far')
    await chat.button('Stop').click()
    await chat.see('The answer was stopped.')
    expect(await chat.answers()).toEqual(['So far'])
    await expect.poll(() => stack.provider.requests.at(-1).closed).toBe(true)
  })

  test('shows that it failed, and can be tried again', async () => {
    const chat = await openChat(stack)
    stack.provider.script = inTurn(
      (reply) => reply.refuse(400),
      (reply) => reply.text('Better').finish(),
    )
    await chat.ask('Hi')
    await chat.see('The answer failed.')
    await chat.button('Try again').click()
    await expect.poll(chat.answers).toEqual(['Better'])
  })

  test('holds no connection while its tab is hidden, and catches up afterwards', async () => {
    const chat = await openChat(stack)
    const setHidden = (value) =>
      chat.page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true })
        document.dispatchEvent(new Event('visibilitychange'))
      }, value)
    const closed = []
    chat.page.on('requestfailed', (request) => request.url().endsWith('/events') && closed.push(request))
    const reply = await askInPage(stack, chat, 'Hi')
    reply.text('Seen')
    await chat.see('Seen')
    reply.text(',')
    await chat.see('Seen,')
    await setHidden(true)
    await expect.poll(() => closed).toHaveLength(2)
    reply.text(' unseen').finish()
    await setHidden(false)
    await chat.ended()
    expect(await chat.answers()).toEqual(['Seen, unseen'])
  })

  test('is asked once when its question is sent again after the reply was lost', async () => {
    const chat = await openChat(stack)
    stack.provider.script = (reply) => reply.text('Once').finish()
    await chat.route('**/v1/chat', async (route) => {
      await route.fetch()
      await route.fulfill({ status: 200, contentType: 'text/html', body: 'A captive portal' })
    })
    await chat.ask('Only once')
    await chat.page.getByRole('alert').waitFor()
    await chat.page.unrouteAll()
    await expect.poll(() => chat.box.inputValue()).toBe('Only once')
    await chat.box.press('Enter')
    await chat.ended()
    expect((await chat.user.get('/v1/sessions')).sessions).toHaveLength(1)
  })

  test('keeps to its end as it grows, until the reader scrolls up', async () => {
    const chat = await openChat(stack)
    const scroller = chat.page.getByRole('region', { name: 'Conversation' })
    const below = () => scroller.evaluate((box) => Math.round(box.scrollHeight - box.clientHeight - box.scrollTop))
    const reply = await askInPage(stack, chat, 'Much')
    reply.text('Line\n\n'.repeat(80), 'Middle')
    await chat.see('Middle')
    await expect.poll(below).toBe(0)
    await scroller.evaluate((box) => box.scrollTo(0, 100))
    await chat.button('Scroll to the end').waitFor()
    reply.text('\n\nLine'.repeat(80)).finish()
    await chat.ended()
    expect(await scroller.evaluate((box) => box.scrollTop)).toBe(100)
    await chat.button('Scroll to the end').click()
    await expect.poll(below).toBe(0)
  })

  test('shows a lost connection, and is whole after the server restarts', async () => {
    const chat = await openChat(stack)
    const before = await askInPage(stack, chat, 'Tell me')
    before.text('Before the crash,')
    await chat.see('Before the crash,')
    await stack.api.close()
    await chat.see('Connection lost')

    const after = holdReply(stack)
    await stack.restartApi()
    const reply = await after
    const [, start] = /<start>(.*)<\/start>/s.exec(lastPrompt(stack).at(-1))
    reply.text(start, ' and after it.').finish()
    await chat.ended()
    expect(await chat.answers()).toEqual(['Before the crash, and after it.'])
    await chat.see('was picked up where it stood')
    await chat.page.getByText('Connection lost').waitFor({ state: 'detached' })
  })
})
