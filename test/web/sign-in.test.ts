import { generateSiteKey } from '@millrace/service'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'
import { askInPage, describeInChromium } from './harness.ts'
import { startIssuer } from './issuer.ts'

describeInChromium('signing in', ({ newProfile, openChat }) => {
  describe('with a link', () => {
    let stack
    beforeAll(async () => {
      stack = await startStack()
      return stack.close
    })

    test('leaves the token in no address or log, loads nothing from outside, and signs out every tab', async () => {
      const { context, open } = await newProfile()
      const requested = []
      context.on('request', (request) => requested.push(request.url()))
      const chat = await open(stack.url)
      await chat.see('Open the link that')
      const token = await signToken()
      await chat.page.goto(`${stack.url}/#token=${token}`)
      await chat.box.waitFor()
      expect(chat.page.url()).toBe(`${stack.url}/`)
      expect([...stack.api.lines, ...stack.relay.lines, ...requested].join('\n')).not.toContain(token)
      expect(requested.filter((url) => !url.startsWith(stack.url))).toEqual([])

      const other = await open(stack.url)
      await other.button('Settings and usage').click()
      await other.button('Sign out').click()
      for (const tab of [chat, other]) await tab.see('Sign in to Millrace')
    })

    test('says so when the token has run out', async () => {
      const chat = await openChat(stack)
      await chat.page.goto(`${stack.url}/#token=${await signToken({ exp: 1 })}`)
      await chat.page.getByRole('alert').getByText('expired').waitFor()
      await chat.see('Sign in to Millrace')
    })
  })

  test('with OIDC, where the text is whole though the token runs out mid-answer', async () => {
    const issuer = await startIssuer(4)
    const stack = await startStack({ env: issuer.env, relay: { env: { ...issuer.env, MILLRACE_WEB_CLIENT_ID: '' } } })
    onTestFinished(() => Promise.all([stack.close(), issuer.close()]))
    issuer.admit(stack.url)

    const { open } = await newProfile()
    const chat = await open(`${stack.url}/#token=${await signToken()}`)
    await chat.button('Sign in').click()
    await chat.box.waitFor()
    expect(chat.page.url()).toBe(`${stack.url}/`)

    const tokens = new Set()
    chat.page.on(
      'request',
      (request) => /answers.*events$/.test(request.url()) && tokens.add(request.headers().authorization),
    )
    const reply = await askInPage(stack, chat, 'Hi')
    reply.text('Under one token,')
    const other = await open(stack.url)
    await expect.poll(() => tokens.size).toBeGreaterThan(1)
    reply.text(' and the next.').finish()
    await chat.ended()
    expect(await chat.answers()).toEqual(['Under one token, and the next.'])
    await expect.poll(other.titles).toEqual(['Hi'])
    expect(new Set(issuer.grants)).toEqual(new Set(['authorization_code', 'refresh_token']))

    await chat.page.getByRole('button', { name: 'Settings and usage' }).click()
    await chat.button('Sign out').click()
    for (const tab of [chat, other]) await tab.button('Sign in').waitFor()
  })

  test("under site identity, at the site's own issuer", async () => {
    const issuer = await startIssuer(600)
    const { privateKey, publicKey } = generateSiteKey()
    const folder = makeFolder({ key: privateKey })
    const site = { MILLRACE_SITE_NAME: 'north', MILLRACE_SITE_KEY_FILE: `${folder.path}/key` }
    const stack = await startStack({
      env: { MILLRACE_WEB_CLIENT_ID: 'central' },
      config: { sites: { north: { tenant: 'north', publicKey } } },
      relay: { env: { ...issuer.env, ...site } },
    })
    onTestFinished(() => Promise.all([stack.close(), issuer.close(), folder.close()]))
    issuer.admit(stack.url)

    const chat = await (await newProfile()).open(stack.url)
    await chat.button('Sign in').click()
    await chat.ask('Hi')
    await expect.poll(chat.answers).toEqual(['Hello'])
    expect((await (await fetch(`${stack.api.url}/app/config.json`)).json()).oidc.clientId).toBe('central')
  })
})
