import { beforeAll, beforeEach, expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { askInPage, describeInChromium } from './harness.ts'
import { startLink } from './link.ts'

describeInChromium('nothing typed is lost, and nothing fails in silence', ({ openChat }) => {
  let stack
  let link
  beforeAll(async () => {
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    stack = await startStack({
      relay: false,
      config: ({ url }) => ({
        providers: { mock: { url: `${url}/v1` } },
        models: {
          mock: { provider: 'mock', prices: { input: 0.1, output: 0.2 } },
          blind: { provider: 'mock', images: false },
        },
        limits: { slowModelSeconds: 1 },
        mcpServers: { shop: { url: mcp.url } },
        budgets: [{ per: 'caller', period: 'day', tokens: 1000, tenants: ['thrifty'] }],
      }),
    })
    link = await startLink(stack.url)
    return () => Promise.all([link.close(), stack.close(), mcp.close()])
  })
  beforeEach(() => {
    link.heal()
    let count = 0
    stack.provider.script = (reply) => reply.text(`Answer ${++count}`).finish()
  })

  const notes = { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('The code is 4711') }
  const refuse = (status) => (route) => route.fulfill({ status, json: { code: 'refused', detail: 'Not now.' } })
  const go = (chat, name) => chat.page.getByRole('link', { name }).click()
  /** Moves the page's clock on until the text is there. */
  const seeSoon = ({ page }, text) =>
    expect.poll(() => page.clock.fastForward(1000).then(() => page.getByText(text).count())).toBe(1)
  async function withAnswer(on = stack, options = undefined) {
    const chat = await openChat(on, options)
    await chat.ask('First')
    await chat.ended()
    return chat
  }

  test('a draft, its file, an edit and an unsent question stay with their chat, over a reload', async () => {
    const chat = await withAnswer()
    await chat.button('Edit').click()
    await chat.page.keyboard.type(', edited')
    await chat.box.fill('A draft')
    await go(chat, 'New chat')
    await chat.see('What would you like to know?')
    expect(await chat.box.inputValue()).toBe('')
    await chat.page.locator('input[type=file]').setInputFiles(notes)
    await chat.see('notes.txt')
    await chat.route('**/v1/chat', (route) => route.abort())
    await chat.ask('Read this')
    await chat.see('Not sent yet. Trying again…')
    await chat.page.reload()
    await chat.see('Not sent yet. Trying again…')
    expect(await chat.questions()).toEqual(['Read this'])

    await go(chat, 'First')
    expect(await chat.page.getByRole('textbox', { name: 'Edit your question' }).inputValue()).toContain(', edited')
    expect(await chat.box.inputValue()).toBe('A draft')
    await chat.page.unrouteAll()
    await chat.page.reload()
    await expect.poll(() => lastPrompt(stack)[0]).toMatch(/The code is 4711.*Read this/s)
  })

  test('a draft that is sent leaves the tab that borrowed it, and one outlasts its tab whatever another sends', async () => {
    const chat = await openChat(stack)
    await chat.box.fill('Pay')
    const second = await chat.open(stack.url)
    await expect.poll(() => second.box.inputValue()).toBe('Pay')
    await chat.ask('Pay the invoice')
    await chat.ended()
    await expect.poll(() => second.box.inputValue()).toBe('')

    await go(chat, 'New chat')
    await chat.see('What would you like to know?')
    await second.box.fill('A long draft')
    await expect.poll(() => chat.page.evaluate(() => JSON.stringify(localStorage))).toContain('A long draft')
    await second.page.close()
    await chat.ask('A quick one')
    await chat.ended()
    await chat.page.goto(stack.url)
    await expect.poll(() => chat.box.inputValue()).toBe('A long draft')
  })

  test('an upload shows its progress, and starts again after a reload', async () => {
    const chat = await openChat(stack)
    const network = await chat.context.newCDPSession(chat.page)
    const limitUpload = (uploadThroughput) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput,
      })
    const buffer = Buffer.concat([await chat.page.locator('.welcome img').screenshot(), Buffer.alloc(2e6)])
    await chat.page.locator('input[type=file]').setInputFiles({ name: 'photo.png', mimeType: 'image/png', buffer })
    await network.send('Network.enable')
    await limitUpload(50_000)
    await chat.ask('Look')
    await chat.page.getByRole('progressbar', { name: 'Upload' }).waitFor()
    await chat.page.reload()
    await limitUpload(-1)
    await chat.ended()

    await chat.page.getByTitle('View').click()
    await chat.page.getByRole('dialog').getByRole('img', { name: 'photo.png' }).waitFor()
    await chat.page.keyboard.press('Escape')
    await chat.button('Edit').click()
    await chat.button('Remove photo.png').click()
    await chat.page.getByRole('textbox', { name: 'Edit your question' }).press('Enter')
    await expect.poll(() => lastPrompt(stack)).toEqual(['Look'])
  })

  test('a question waits its turn in sight, and can be taken back', async () => {
    const chat = await openChat(stack)
    const reply = await askInPage(stack, chat, 'First')
    await chat.page.keyboard.type('Secnd\n')
    await chat.see('Waiting for the answer before it')
    await chat.button('Take back').click()
    expect(await chat.box.inputValue()).toBe('Secnd')
    await chat.box.fill('Second')
    await chat.button('Ask after this answer').click()
    stack.provider.script = (next) => next.text('Two').finish()
    reply.text('One').finish()
    await expect.poll(chat.answers).toEqual(['One', 'Two'])
  })

  test('a comment and a title outlast a failed save, and a saved comment opens again', async () => {
    const chat = await withAnswer()
    const comment = chat.page.getByRole('textbox', { name: 'What was wrong?' })
    await chat.rateFirst('Bad answer')
    await comment.fill('Too short')
    await chat.route('**/feedback', refuse(400), { times: 1 })
    await chat.page.keyboard.press('Enter')
    await chat.see('Not saved. Not now.')
    await chat.button('Save').click()
    await comment.waitFor({ state: 'detached' })

    await chat.page.getByRole('link', { name: 'First' }).hover()
    await chat.button('Rename First').click()
    await chat.page.getByRole('textbox', { name: 'Title' }).fill('Bet')
    const wide = chat.page.viewportSize()
    await chat.page.setViewportSize({ width: 380, height: 800 })
    await chat.page.locator('aside.docked').waitFor({ state: 'detached' })
    await chat.page.keyboard.type('ter')
    await chat.page.setViewportSize(wide)
    await chat.route('**/v1/sessions/*', refuse(400), { times: 1 })
    await chat.button('Save').click()
    await chat.see('Not saved.')
    await chat.page.reload()
    await chat.page.getByRole('link', { name: 'First' }).hover()
    await chat.button('Rename First').click()
    await chat.page.keyboard.press('Enter')
    await expect.poll(chat.titles).toEqual(['Better'])

    await chat.button('Bad answer').click()
    expect(await comment.inputValue()).toBe('Too short')
    await chat.button('Withdraw feedback').click()
    await chat.page.getByRole('button', { name: 'Bad answer', pressed: false }).waitFor()
  })

  test('versions keep their follow-ups, a comment keeps its answer, and a search opens the version that matches', async () => {
    const chat = await withAnswer()
    await chat.ask('Is the café open?')
    await chat.ended(2)
    await chat.button('Regenerate').first().click()
    await expect.poll(chat.answers).toEqual(['Answer 3'])
    await chat.button('Edit').click()
    await chat.page.keyboard.press('Enter')
    await expect.poll(chat.answers).toEqual(['Answer 4'])
    await chat.page.reload()
    await chat.button('Previous question').click()
    await expect.poll(chat.answers).toEqual(['Answer 1', 'Answer 2'])
    await chat.button('Next question').click()

    const path = `/v1/sessions/${chat.page.url().split('/').at(-1)}`
    const answers = async () => (await chat.user.get(path)).questions.flatMap((question) => question.answers)
    await chat.rateFirst('Bad answer')
    const comment = chat.page.getByRole('textbox', { name: 'What was wrong?' })
    await comment.fill('About the fourth')
    await chat.user.send('PATCH', path, { currentAnswerId: (await answers())[1].answerId, title: 'Moved' })
    await expect.poll(() => chat.page.title()).toBe('Moved')
    await comment.press('Enter')
    await expect.poll(async () => (await answers()).find(({ feedback }) => feedback?.comment)?.text).toBe('Answer 4')

    await chat.page.getByRole('searchbox').fill('"cafe"?')
    await chat.page.getByRole('navigation').getByText('Is the café open?').waitFor()
    await go(chat, 'Moved')
    await expect.poll(chat.answers).toEqual(['Answer 1', 'Answer 2'])
    expect(await chat.page.evaluate(() => [...CSS.highlights.get('millrace-match')].map(String))).toEqual(['café'])
  })

  test('a slow model, a silent link and a device that is offline each say so, and a Stop waits for the link', async () => {
    const chat = await openChat({ ...stack, url: link.url })
    await chat.page.clock.install()
    await askInPage(stack, chat, 'Hi')
    await chat.see('The model has sent nothing for a while.')
    link.silence()
    await seeSoon(chat, 'The connection is slow or lost.')
    await chat.context.setOffline(true)
    link.heal()
    await seeSoon(chat, 'you are offline')
    await chat.button('Stop').click()
    await chat.see('Stopping…')
    await chat.button('Settings and usage').click()
    await seeSoon(chat, 'Your usage could not be read.')
    await chat.button('Sign out').waitFor()
    await chat.button('Close').click()
    await chat.context.setOffline(false)
    await chat.see('The answer was stopped.')
    await expect.poll(() => chat.page.locator('.banner').count()).toBe(0)
  })

  test('a Stop gets through when three windows have used up the connections', async () => {
    const chat = await openChat(stack)
    const windows = [chat, await chat.open(stack.url), await chat.open(stack.url)]
    for (const window of windows) {
      const reply = await askInPage(stack, window, 'Go on')
      reply.text('So far')
      await window.see('So far')
      reply.text(', and on')
      await window.see('So far, and on')
    }
    await chat.page.keyboard.press('Escape')
    await chat.see('The answer was stopped.')
  })

  test('a chat or a search that fails says so, and so does an approval that waits elsewhere', async () => {
    const chat = await withAnswer()
    await chat.route('**/v1/sessions/*', refuse(400))
    await chat.page.reload()
    await chat.see('This chat could not be loaded.')
    await chat.page.unrouteAll()
    await chat.page.clock.install()
    await chat.page.reload()
    await chat.route(/sessions\?q=/, refuse(400))
    await chat.page.getByRole('searchbox').fill('pears')
    await chat.see('The search failed.')
    expect(await chat.titles()).toEqual([])

    stack.provider.script = inTurn((reply) => reply.calls(['shop__refund', {}]).finish('tool_calls'))
    await (await chat.user.open('Refund it')).until(({ types }) => types.includes('tool'))
    await seeSoon(chat, 'Another chat is waiting for your approval.')
    await go(chat, 'Open it')
    await chat.button('Approve').waitFor()
  })

  test('an image that the model was not shown is named', async () => {
    const chat = await openChat(stack)
    await chat.model.selectOption('blind')
    const buffer = await chat.page.locator('.welcome img').screenshot()
    await chat.page.locator('input[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer })
    await chat.ask('What is this?')
    await chat.see('1 image (logo.png) was left out')
  })

  test('Settings counts what is used, switches the theme, and stays open when usage cannot be read', async () => {
    const chat = await withAnswer({ ...stack, user: () => stack.user({ tenant: 'thrifty' }) }, { colorScheme: 'light' })
    const reply = await askInPage(stack, chat, 'Second')
    await chat.button('Settings and usage').click()
    await chat.see('985 of 1,000 tokens left. Running answers are not counted yet.')
    await chat.page.getByRole('dialog').getByText('cost 0.000002').first().waitFor()

    const background = () => chat.page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    await chat.page.getByRole('radio', { name: 'Dark' }).click()
    expect(await background()).toBe('rgb(27, 29, 31)')
    await chat.page.emulateMedia({ colorScheme: 'dark' })
    await chat.page.keyboard.press('ArrowLeft')
    expect(await background()).toBe('rgb(255, 255, 255)')

    await chat.page.keyboard.press('Escape')
    reply.text('Long').finish('length')
    await chat.see('cut short, because your budget had no more room')
    await chat.box.fill('Unsent')
    await chat.route('**/v1/usage', refuse(403))
    await chat.button('Settings and usage').click()
    await chat.see('Your usage could not be read.')
    await chat.button('Sign out').click()
    await chat.see('Sign in to Millrace')
    expect(await chat.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('Unsent')
  })
})
