import { readFileSync } from 'node:fs'
import OpenAI from 'openai'
import { beforeAll, beforeEach, expect, test } from 'vitest'
import { lastPrompt } from '../support/held-reply.ts'
import { startStack } from '../support/stack.ts'
import { describeInChromium, dropFiles } from './harness.ts'

describeInChromium('history and settings', ({ openChat }) => {
  let stack
  beforeAll(async () => {
    stack = await startStack({
      config: ({ url }) => ({
        providers: { mock: { url: `${url}/v1` } },
        models: { small: { provider: 'mock' }, large: { provider: 'mock' } },
        assistants: { desk: { title: 'Help desk' } },
        keys: { days: 60 },
        budgets: [{ per: 'caller', period: 'day', tokens: 900_000 }],
      }),
    })
    return stack.close
  })
  beforeEach(() => {
    let count = 0
    stack.provider.script = (reply) => reply.text(`Answer ${++count}`).finish()
  })

  test('regenerating and editing make branches, and the next question follows the one shown', async () => {
    const chat = await openChat(stack)
    await chat.page.getByRole('heading', { name: 'Help desk' }).waitFor()
    await chat.ask('Original')
    await chat.ended()
    await chat.see('Help desk')
    await chat.page.getByRole('combobox', { name: 'Model' }).selectOption('large')
    await chat.button('Regenerate').click()
    await expect.poll(chat.answers).toEqual(['Answer 2'])
    expect(stack.provider.requests.at(-1).body.model).toBe('large')

    await chat.button('Edit').click()
    await chat.page.getByRole('textbox', { name: 'Edit your question' }).fill('Edited')
    await chat.page.keyboard.press('Enter')
    await expect.poll(chat.answers).toEqual(['Answer 3'])
    expect(await chat.questions()).toEqual(['Edited'])

    await chat.button('Previous question').click()
    await chat.button('Previous answer').click()
    await expect.poll(chat.answers).toEqual(['Answer 1'])
    await chat.ask('Next')
    await chat.ended(2)
    expect(lastPrompt(stack)).toEqual(['Original', 'Answer 1', 'Next'])
  })

  test('chats are listed as they come, searched, renamed and deleted', async () => {
    const chat = await openChat(stack)
    await chat.user.ask('Apples')
    stack.provider.script = (reply) =>
      reply.text('## Care\n\n- They **ripen** in [a bag](https://example.com/)').finish()
    await chat.user.ask('Pears')
    await expect.poll(chat.titles).toEqual(['Pears', 'Apples'])
    await chat.page.getByRole('searchbox').fill('ripen')
    await expect.poll(chat.titles).toEqual(['Pears Care They ripen in a bag'])
    await chat.page.getByRole('searchbox').fill('apples')
    await expect.poll(chat.titles).toEqual(['Apples'])
    await chat.page.getByRole('link', { name: 'Apples' }).click()
    await expect.poll(chat.answers).toEqual(['Answer 1'])
    await chat.page.getByRole('searchbox').clear()
    await expect.poll(chat.titles).toHaveLength(2)

    await chat.page.getByRole('link', { name: 'Apples' }).focus()
    await chat.button('Rename Apples').click()
    await chat.page.getByRole('textbox', { name: 'Title' }).fill('Fruit')
    await chat.page.keyboard.press('Enter')
    await expect.poll(() => chat.page.title()).toBe('Fruit')
    await chat.page.getByRole('link', { name: 'Fruit' }).focus()
    await chat.button('Delete Fruit').click()
    await chat.button('Delete').click()
    await expect.poll(chat.titles).toEqual(['Pears'])
    await chat.see('What would you like to know?')
  })

  test('files reach the model and outlast an edit, and a refused one gives the question back', async () => {
    const chat = await openChat(stack)
    const picker = chat.page.locator('input[type=file]')
    await picker.setInputFiles([
      { name: 'notes.md', mimeType: '', buffer: Buffer.from('The code is 4711') },
      { name: 'logo.png', mimeType: 'image/png', buffer: await chat.page.locator('.welcome img').screenshot() },
      { name: 'scan.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.7') },
      { name: 'old.txt', mimeType: 'text/plain', buffer: Buffer.from('café au lait', 'latin1') },
      { name: 'photo.heic', mimeType: 'image/heic', buffer: Buffer.from('ftypheic') },
    ])
    await chat.see('photo.heic is not a PNG, JPEG, GIF or WebP image')
    await chat.ask('Read these')
    await chat.see('"scan.pdf" is damaged')
    await chat.button('Remove scan.pdf').click()
    await chat.box.press('Enter')
    await chat.ended()
    await expect
      .poll(() => chat.page.locator('.question img').evaluate((image) => image.naturalWidth))
      .toBeGreaterThan(0)

    await chat.button('Edit').click()
    await chat.page.keyboard.press('Enter')
    await expect.poll(chat.answers).toEqual(['Answer 2'])
    expect(JSON.stringify(lastPrompt(stack))).toMatch(/The code is 4711.*café au lait/)
    expect(JSON.stringify(lastPrompt(stack))).toMatch(/data:image\/png;base64,/)
  })

  test('a file can be sent with no words, and names its session', async () => {
    const chat = await openChat(stack)
    await dropFiles(chat.page, { 'notes.md': 'The code is 4711' })
    await chat.see('notes.md')
    await chat.button('Send').click()
    await expect.poll(chat.answers).toEqual(['Answer 1'])
    await expect.poll(chat.titles).toEqual(['notes.md'])
    expect(await chat.page.locator('.bubble').count()).toBe(0)
    expect(JSON.stringify(lastPrompt(stack))).toMatch(/The code is 4711/)
  })

  test('copy, feedback, usage, export and erasure', async () => {
    const chat = await openChat(stack, { permissions: ['clipboard-read', 'clipboard-write'] })
    await chat.ask('Hi')
    await chat.button('Copy answer').click()
    await expect.poll(() => chat.page.evaluate(() => navigator.clipboard.readText())).toBe('Answer 1')
    await chat.rateFirst('Bad answer')
    await chat.page.getByRole('textbox', { name: 'What was wrong?' }).fill('Too short')
    await Promise.all([chat.page.waitForResponse('**/feedback'), chat.button('Save').click()])

    await chat.button('Settings and usage').click()
    await chat.see('899,985 of 900,000 tokens left')
    const [download] = await Promise.all([chat.page.waitForEvent('download'), chat.button('Export').click()])
    const { sessions } = JSON.parse(readFileSync(await download.path(), 'utf8'))
    expect(sessions[0].questions[0].answers[0].feedback).toEqual({ rating: 'down', comment: 'Too short' })

    // No string could hold a large export, so its bytes must be saved as they come, unread.
    await chat.route('**/v1/me/export', (route) => route.fulfill({ body: '{"as":   "sent"' }))
    const [raw] = await Promise.all([chat.page.waitForEvent('download'), chat.button('Export').click()])
    expect(readFileSync(await raw.path(), 'utf8')).toBe('{"as":   "sent"')

    await chat.button('Delete all').click()
    await chat.page
      .getByRole('dialog', { name: 'Delete all chats?' })
      .getByRole('button', { name: 'Delete all' })
      .click()
    await chat.see('No chats yet.')
    await chat.see('What would you like to know?')
  })

  test('a user makes a key, pastes it and the base URL into an app, and revokes it', async () => {
    const { page, user, button } = await openChat(stack, { permissions: ['clipboard-read', 'clipboard-write'] })
    async function copy(label) {
      await button(`Copy ${label}`).click()
      const value = await page.getByRole('textbox', { name: label }).inputValue()
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(value)
      return value
    }

    await page.getByRole('button', { name: 'Settings and usage' }).click()
    await button('New key').click()
    await page.getByLabel('Expires after').selectOption('7')
    await page.getByLabel('Name, such as').fill('<b>Editor</b>')
    await page.keyboard.press('Enter')
    await page.getByRole('textbox', { name: 'API key' }).waitFor()
    await page.setViewportSize({ width: 380, height: 800 })
    await page.locator('aside.docked').waitFor({ state: 'detached' })
    const openai = new OpenAI({ apiKey: await copy('API key'), baseURL: await copy('Base URL') })
    expect(openai.baseURL).toBe(`${stack.url}/v1`)
    expect((await openai.responses.create({ model: 'small', input: 'Hi' })).output_text).toBe('Answer 1')
    const [{ createdAt, expiresAt }] = (await user.get('/v1/keys')).keys
    expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 86_400_000).toBeCloseTo(7)

    // The second click of a double click finds the dialog gone, and whatever lay under it.
    await button('Done').click()
    await button('Revoke <b>Editor</b>').waitFor()
    await button('Delete all').hover()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    expect(await page.getByRole('dialog').count()).toBe(1)
    await button('Revoke <b>Editor</b>').click()
    expect(await page.getByRole('textbox', { name: 'API key' }).count()).toBe(0)
    await button('Revoke').click()
    await button('Revoke <b>Editor</b>').waitFor({ state: 'detached' })
    await expect(openai.models.list()).rejects.toMatchObject({ status: 401 })
  })
})
