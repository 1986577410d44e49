import { beforeAll, expect, test } from 'vitest'
import { callingModel, startVendor } from '../support/mock-vendor.ts'
import { reservePort } from '../support/ports.ts'
import { startStack } from '../support/stack.ts'
import { describeInChromium } from './harness.ts'

describeInChromium('signing in to a tool server', ({ newProfile, openChat }) => {
  let stack
  beforeAll(async () => {
    const [vendor, PORT] = [await startVendor(), await reservePort()]
    stack = await startStack({
      script: callingModel,
      relay: { env: { PORT } },
      env: { MILLRACE_PUBLIC_URL: `http://127.0.0.1:${PORT}` },
      config: { mcpServers: { notes: { url: vendor.url, identity: 'oauth' } } },
    })
    return () => Promise.all([stack.close(), vendor.close()])
  })
  const signInLink = ({ page }) => page.getByRole('link', { name: 'Sign in', exact: true })

  test('is finished by the chat that is open', async () => {
    const chat = await openChat(stack)
    await chat.ask('notes__read')
    const [popup] = await Promise.all([chat.context.waitForEvent('page'), signInLink(chat).click()])
    await popup.getByText('You can close this page').waitFor()
    await chat.see('read: the notes of browser')
    expect(popup.url()).toBe(`${stack.url}/v1/oauth/callback`)

    await chat.button('Settings and usage').click()
    await chat.button('Disconnect notes').click()
    const [again] = await Promise.all([chat.context.waitForEvent('page'), chat.button('Connect notes').click()])
    await again.getByText('You can close this page').waitFor()
    expect((await chat.user.get('/v1/sign-ins')).signIns[0].signedIn).toBe(true)
  })

  test('is finished by pasting what the page shows', async () => {
    const chat = await openChat(stack)
    await chat.ask('notes__read')
    const { page } = await (await newProfile()).open(await signInLink(chat).getAttribute('href'))
    const field = chat.page.getByLabel('paste it here')
    await field.fill(await page.getByRole('textbox').inputValue())
    await field.press('Enter')
    await chat.see('read: the notes of browser')
  })

  test('is finished on another device, once the user has signed in there', async () => {
    const chat = await openChat(stack)
    await chat.ask('notes__read')
    const phone = await (await newProfile()).open(await signInLink(chat).getAttribute('href'))
    await phone.page.getByRole('link', { name: 'Finish in the chat' }).click()
    await phone.see('Sign in to Millrace')
    expect((await chat.user.get('/v1/sign-ins')).signIns[0].signedIn).toBe(false)
    await phone.page.goto(`${stack.url}/#token=${chat.user.token}`)
    await chat.see('read: the notes of browser')
  })
})
