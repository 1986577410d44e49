import OpenAI from 'openai'
import { expect, onTestFinished, test } from 'vitest'
import { startStack } from '../support/stack.ts'
import { describeInChromium } from './harness.ts'

describeInChromium('personal keys', ({ openChat }) => {
  test('a user makes a key, pastes it and the base URL into an app, and revokes it', async () => {
    const stack = await startStack({ config: { keys: { days: 60 } } })
    onTestFinished(() => stack.close())
    const { page, user } = await openChat(stack, { permissions: ['clipboard-read', 'clipboard-write'] })
    const button = (name) => page.getByRole('button', { name, exact: true })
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
    expect((await openai.responses.create({ model: 'mock', input: 'Hi' })).output_text).toBe('Hello')
    const [{ createdAt, expiresAt }] = (await user.get('/v1/keys')).keys
    expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 86_400_000).toBeCloseTo(7)

    await button('Done').click()
    await button('Revoke <b>Editor</b>').click()
    expect(await page.getByRole('textbox', { name: 'API key' }).count()).toBe(0)
    await button('Revoke').click()
    await button('Revoke <b>Editor</b>').waitFor({ state: 'detached' })
    await expect(openai.models.list()).rejects.toMatchObject({ status: 401 })
  })
})
