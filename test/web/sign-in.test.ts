import { generateSiteKey } from '@millrace/service'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'
import { askInPage, describeInChromium } from './harness.ts'
import { signIn, signOut, startIssuer } from './issuer.ts'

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

    test("shows nothing of one person's when her sign-in runs out or another's link opens in her tab", async () => {
      const { open } = await newProfile()
      const link = async (claims) => `${stack.url}/#token=${await signToken(claims)}`
      const chat = await open(await link({ sub: 'ada', jti: 'first' }))
      await chat.ask('Her question')
      await chat.ended()
      const herChat = chat.page.url()
      await chat.box.fill('Her draft')
      await chat.route('**/v1/usage', (route) => route.fulfill({ status: 401 }), { times: 1 })
      await chat.button('Settings and usage').click()
      await chat.see('Sign in to Millrace')
      expect(await chat.page.title()).toBe('Millrace')

      await chat.page.goto(await link({ sub: 'ada', jti: 'second' }))
      await chat.box.waitFor()
      await chat.page.goto(herChat)
      await expect.poll(() => chat.box.inputValue()).toBe('Her draft')
      await chat.page.goto(await link({ sub: 'bob' }))
      await chat.see('No chats yet.')
      await chat.page.goto(herChat)
      await chat.see('belongs to someone else')
      expect([await chat.box.inputValue(), await chat.page.title()]).toEqual(['', 'Millrace'])
    })

    test('says so when the token has run out', async () => {
      const chat = await openChat(stack)
      await chat.page.goto(`${stack.url}/#token=${await signToken({ exp: 1 })}`)
      await chat.page.getByRole('alert').getByText('expired').waitFor()
      await chat.see('Sign in to Millrace')
    })
  })

  describe('with OIDC', () => {
    let issuer
    let stack
    beforeAll(async () => {
      issuer = await startIssuer()
      stack = await startStack({ env: issuer.env, relay: { env: { ...issuer.env, MILLRACE_WEB_CLIENT_ID: '' } } })
      return () => Promise.all([stack.close(), issuer.close()])
    })

    async function signedIn(login, options) {
      issuer.admit(stack.url, options)
      stack.provider.script = (reply) => reply.text('Hello').finish()
      const profile = await newProfile()
      const chat = await profile.open(`${stack.url}/#token=${await signToken()}`)
      await signIn(chat, login)
      return { ...chat, ...profile }
    }

    test('the text is whole though the token runs out mid-answer, and the issuer fails for a while', async () => {
      const chat = await signedIn('ada', { tokenSeconds: 3 })
      expect(chat.page.url()).toBe(`${stack.url}/`)
      const tokens = new Set()
      chat.page.on(
        'request',
        (request) => /answers.*events$/.test(request.url()) && tokens.add(request.headers().authorization),
      )
      const reply = await askInPage(stack, chat, 'Hi')
      reply.text('Under one token,')
      const other = await chat.open(stack.url)
      await other.model.waitFor()
      const failures = [
        [429, 'too_many_requests'],
        [500, 'unknown_error'],
      ]
      issuer.intercept = ({ url }, response) => {
        const [status, error] = (url === '/token' && failures.shift()) || []
        const headers = { 'content-type': 'application/json', 'access-control-allow-origin': stack.url }
        return status && response.writeHead(status, headers).end(JSON.stringify({ error }))
      }
      await expect.poll(() => failures.length === 0 && tokens.size).toBeGreaterThan(1)
      reply.text(' and the next.').finish()
      await chat.ended()
      expect(await chat.answers()).toEqual(['Under one token, and the next.'])
      await expect.poll(other.titles).toEqual(['Hi'])
      expect(new Set(issuer.grants)).toEqual(new Set(['authorization_code', 'refresh_token']))
    })

    test.for(['has no sign-out page', 'has a sign-out page', 'is down'])(
      'the next person gets a login form and nothing of the last one, where the issuer %s',
      async (state) => {
        const chat = await signedIn(`ada ${state}`, { signOutPage: state !== 'has no sign-out page' })
        await chat.ask('Her question')
        await chat.ended()
        const other = await chat.open(chat.page.url())
        await other.ended()
        await other.box.fill('Her draft')
        if (state === 'is down') issuer.intercept = ({ socket }) => socket.destroy()
        await signOut(chat)
        if (state === 'has a sign-out page') await chat.button('End the session').click()
        await chat.page.waitForURL(`${stack.url}/`)
        for (const tab of [chat, other]) await tab.button('Sign in').waitFor()
        expect(await other.page.title()).toBe('Millrace')
        issuer.intercept = undefined
        if (state !== 'is down') expect(issuer.revoked).toContain(`ada ${state}`)

        await signIn(other, 'bob')
        await other.see('No chats yet.')
        expect(await other.box.inputValue()).toBe('')
      },
    )

    test('a renewal that hangs holds up neither a question nor signing out', async () => {
      const chat = await signedIn('cy', { tokenSeconds: 600 })
      const hung = Promise.withResolvers()
      issuer.intercept = ({ url }, response) => {
        if (url !== '/token') return false
        response
          .writeHead(200, { 'content-type': 'application/json', 'access-control-allow-origin': stack.url })
          .write('{')
        hung.resolve()
        return true
      }
      await chat.page.clock.setFixedTime(Date.now() + 593_000)
      await chat.ask('Hi')
      await Promise.all([hung.promise, chat.ended()])
      await signOut(chat)
      await chat.button('Sign in').waitFor()
    })

    test("signs out at Cognito's own address", async () => {
      const chat = await signedIn('di')
      await chat.route('**/app/config.json', async (route) => {
        const { oidc } = await (await route.fetch()).json()
        await route.fulfill({ json: { oidc: { ...oidc, preset: 'cognito' } } })
      })
      await chat.page.reload()
      issuer.intercept = ({ url }, response) => url.startsWith('/logout') && response.end('Signed out')
      await signOut(chat)
      await chat.page.waitForURL(
        `${issuer.url}/logout?client_id=web-chat&logout_uri=${encodeURIComponent(`${stack.url}/`)}`,
      )
    })
  })

  test("under site identity, at the site's own issuer", async () => {
    const issuer = await startIssuer()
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
    await signIn(chat, 'ada')
    await chat.ask('Hi')
    await expect.poll(chat.answers).toEqual(['Hello'])
    expect((await (await fetch(`${stack.api.url}/app/config.json`)).json()).oidc.clientId).toBe('central')
  })
})
