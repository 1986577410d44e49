import { beforeAll, beforeEach, expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { askInPage, describeInChromium, holdReply } from './harness.ts'

describeInChromium('a click or a key does what was meant', ({ openChat }) => {
  let mcp
  let stack
  beforeAll(async () => {
    mcp = await startMcp({
      refund: { run: ({ order }) => `refunded ${order}` },
      hang: { run: () => new Promise(() => {}) },
    })
    stack = await startStack({
      relay: false,
      config: ({ url }) => ({
        providers: { mock: { url: `${url}/v1` } },
        models: { hosted: { provider: 'mock' }, private: { provider: 'mock' } },
        mcpServers: { shop: { url: mcp.url } },
      }),
    })
    return () => Promise.all([stack.close(), mcp.close()])
  })
  beforeEach(() => {
    mcp.calls.length = 0
    stack.provider.script = say('Hello')
  })
  const say = (text) => (reply) => reply.text(text).finish()
  const refund = (order) => (reply) => reply.calls(['shop__refund', { order }, `call${order}`]).finish('tool_calls')

  test('a chat keeps its model, and typing after a choice goes to the box', async () => {
    const chat = await openChat(stack)
    const { keyboard } = chat.page
    await chat.model.focus()
    await chat.model.selectOption('private')
    await keyboard.type('hush now\n')
    await chat.ended()
    await chat.page.getByRole('link', { name: 'New chat' }).click()
    await chat.model.focus()
    await keyboard.press('ArrowUp')
    await keyboard.type('public\n')
    await expect.poll(chat.titles).toEqual(['public', 'hush now'])
    expect(stack.provider.requests.at(-1).body.model).toBe('hosted')

    await chat.page.getByRole('link', { name: 'hush now' }).click()
    await chat.page.reload()
    await chat.ask('More')
    await chat.ended(2)
    expect(await chat.model.inputValue()).toBe('private')
    expect(stack.provider.requests.at(-1).body.model).toBe('private')
  })

  test('Send and Stop act once on a double click, and leave typing to the box', async () => {
    const chat = await openChat(stack)
    const held = holdReply(stack)
    await chat.box.fill('First')
    await chat.button('Send').dblclick()
    await chat.page.keyboard.type(' half a')
    ;(await held).text('Going on')
    await chat.see('Going on')
    await chat.button('Stop').dblclick({ delay: 100 })
    await chat.see('The answer was stopped.')
    await chat.page.keyboard.type(' dr')
    await chat.rateFirst('Good answer')
    await chat.page.keyboard.type(' aft')
    expect(await chat.box.inputValue()).toBe(' half a dr aft')
    expect(await chat.questions()).toEqual(['First'])
  })

  test('an approval takes no click that was meant for the one before', async () => {
    const chat = await openChat(stack)
    stack.provider.script = inTurn(refund(1), refund(2), say('Done'))
    await chat.ask('Refund both')
    await chat.button('Approve').click()
    await chat.see('"order": 2')
    // However late the second click of a double click comes, the browser counts it.
    await chat.button('Approve').click({ trial: true })
    await chat.button('Approve').dispatchEvent('click', { detail: 2 })
    await chat.button('Deny').press('Enter')
    await chat.ended()
    expect(mcp.calls.map(({ input }) => input)).toEqual([{ order: 1 }])
  })

  test('Try again and Regenerate go on from a write, and say where later turns have gone', async () => {
    const chat = await openChat(stack)
    stack.provider.script = inTurn(refund(7), (reply) => reply.refuse(400), say('Later'), say('Refunded'), say('Again'))
    await chat.ask('Refund it')
    await chat.button('Approve').click()
    await chat.ended()
    await chat.ask('Something else')
    await chat.ended(2)
    await chat.button('Try again').click()
    await expect.poll(chat.answers).toEqual(['Refunded'])
    expect(lastPrompt(stack).at(-1)).toBe('refunded 7')
    await chat.see('Used shop__refund')
    await chat.button('Regenerate').click()
    await expect.poll(chat.answers).toEqual(['Again'])
    expect(lastPrompt(stack).at(-1)).toBe('refunded 7')
    expect(mcp.calls).toHaveLength(1)

    await chat.see('1 later turn is kept with another version.')
    await chat.button('Show that version').click()
    await expect.poll(chat.questions).toEqual(['Refund it', 'Something else'])
  })

  test('an interrupted answer keeps its text, and one click gives a fresh one', async () => {
    const chat = await openChat(stack)
    stack.provider.script = (reply) => reply.text('Half of an answer').end()
    await chat.ask('Hi')
    await chat.button('Try again').waitFor()
    const { questions } = await chat.user.get(`/v1/sessions/${chat.page.url().split('/').at(-1)}`)
    expect(questions[0].answers[0].error.code).toBe('interrupted')
    await chat.see('Half of an answer')
    const retried = Promise.withResolvers()
    stack.provider.script = inTurn((reply) => reply.refuse(429, {}, { 'retry-after': '0' }), retried.resolve)
    await chat.button('Try again').click()
    await chat.see('The call to the model failed. Trying again…')
    say('Whole')(await retried.promise)
    await expect.poll(chat.answers).toEqual(['Whole'])
  })

  test('a call that was cut off, or never decided, says what is known', async () => {
    const chat = await openChat(stack)
    stack.provider.script = (reply) => reply.calls(['shop__hang', {}], ['shop__refund', {}]).finish('tool_calls')
    await chat.ask('Do both')
    await chat.button('Approve').first().click()
    await expect.poll(() => mcp.calls).toHaveLength(1)
    await chat.button('Stop').click()
    await chat.see('Outcome unknown: shop__hang may have run.')
    await chat.see('Not run: shop__refund was still waiting when the answer ended.')
  })

  test('only two tildes strike text out', async () => {
    const chat = await openChat(stack)
    const reply = await askInPage(stack, chat, 'How long?')
    reply.text('3~5 days or 7~10 days, (~$10) to (~$20), 约3~5天或7~10天, ~a~, ~~not 1~2~~').finish()
    await chat.ended()
    expect(await chat.answers()).toEqual(['3~5 days or 7~10 days, (~$10) to (~$20), 约3~5天或7~10天, ~a~, not 1~2'])
    expect(await chat.page.locator('del').allTextContents()).toEqual(['not 1~2'])
  })
})
