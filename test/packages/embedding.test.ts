import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { Client } from '@millrace/protocol/client'
import { preview } from 'vite'
import { beforeAll, describe, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { root } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'
import { PLAIN_HOST } from '../web/browser.ts'
import { describeInChromium, holdReply } from '../web/harness.ts'

const run = promisify(execFile)
const TOKEN_HERE = 'token-of-the-visitor'
const plain = (url) => url.replace('127.0.0.1', PLAIN_HOST)

/** The React example's chat in a page that is given its token as a string. Its tool runs until `finish` is called. */
const RENEWING_PAGE = `
  import { createRoot } from 'react-dom/client'
  import { Chat } from './chat.jsx'
  const root = createRoot(document.querySelector('main'))
  const run = (_, { signal }) =>
    new Promise((finish, fail) => {
      window.finish = finish
      signal.onabort = () => fail(signal.reason)
    })
  const tools = [{ name: 'wait', description: 'Waits', run }]
  window.give = (token) => root.render(<Chat url={import.meta.env.VITE_MILLRACE_URL} token={token} tools={tools} />)`

/** Unpacks a package's tarball into a project. What it depends on is linked from the checkout, so no registry is needed. */
async function install(folder, project) {
  const source = join(root, folder)
  const { stdout } = await run('npm', ['pack', '--ignore-scripts', '--pack-destination', project], { cwd: source })
  const { name, dependencies = {} } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'))
  const target = join(project, 'node_modules', name)
  mkdirSync(target, { recursive: true })
  await run('tar', ['-xf', join(project, stdout.trim()), '-C', target, '--strip-components=1'])
  for (const dependency of Object.keys(dependencies)) link(dependency, source, project)
}

function link(name, from, project) {
  const target = join(project, 'node_modules', name)
  mkdirSync(dirname(target), { recursive: true })
  symlinkSync(realpathSync(join(from, 'node_modules', name)), target)
}

describeInChromium('the examples, built from packed tarballs and served on another origin', ({ newProfile }) => {
  let stack
  let site
  let project
  beforeAll(async () => {
    const folder = makeFolder({})
    project = folder.path
    const outDir = join(project, 'site')
    mkdirSync(outDir)
    const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src http://127.0.0.1:*"
    const headers = { 'Content-Security-Policy': `${policy}; require-trusted-types-for 'script'` }
    const server = await preview({
      root: project,
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0, headers, allowedHosts: [PLAIN_HOST] },
    })
    site = new URL(server.resolvedUrls.local[0]).origin
    const mcp = await startMcp({ refund: { run: () => 'Refunded.' } })
    const starting = startStack({
      relay: false,
      env: { MILLRACE_CORS_ORIGINS: `${site},${plain(site)}` },
      config: { mcpServers: { shop: { url: mcp.url } } },
    })
    ;[stack] = await Promise.all([
      starting,
      install('packages/protocol', project),
      install('packages/element', project),
    ])
    for (const name of ['react', 'react-dom']) link(name, join(root, 'test'), project)
    // Only React's development build mounts twice under StrictMode.
    const env = {
      ...process.env,
      NODE_ENV: 'development',
      VITE_MILLRACE_URL: stack.url,
      VITE_MILLRACE_TOKEN: TOKEN_HERE,
    }
    for (const [name, example = name] of [['react'], ['element'], ['renewing', 'react']]) {
      cpSync(join(root, 'examples', example), join(project, name), {
        recursive: true,
        filter: (path) => !/\/node_modules$/.test(path),
      })
      if (name === 'renewing') writeFileSync(join(project, name, 'main.jsx'), RENEWING_PAGE)
      const args = ['build', name, '--base', './', '--outDir', join(outDir, name), '--minify', 'false']
      await run(join(root, 'node_modules/.bin/vite'), args, { cwd: project, env })
    }
    return () => Promise.all([server.close(), stack.close(), mcp.close()]).then(folder.close)
  })

  /** Opens an example as a new person. */
  async function visit(example, origin = site) {
    const [token, { context, open }] = await Promise.all([signToken(), newProfile()])
    await context.route(`${origin}/*/assets/index-*.js`, async (route) => {
      const response = await route.fetch({ url: route.request().url().replace(origin, site) })
      await route.fulfill({ response, body: (await response.text()).replace(TOKEN_HERE, token) })
    })
    const chat = await open(`${origin}/${example}/`)
    const type = (text) => expect.poll(() => chat.box.fill(text).then(() => chat.box.inputValue())).toBe(text)
    async function ask(message) {
      const reply = holdReply(stack)
      await type(message)
      await chat.box.press('Enter')
      return reply
    }
    return { ...chat, context, open, type, ask }
  }

  function repeatToolResult() {
    stack.provider.script = (reply, { messages }) => reply.text(` ${messages.at(-1).content}`).finish()
  }

  test.each(['react', 'element'])('%s streams, survives a reload, runs a client tool and approves', async (example) => {
    const { page, see, ask, type, box, button, open } = await visit(example)
    const reply = (await ask('Add it to my cart')).text('One moment')
    await see('One moment')
    await type('Half a thought')
    await page.reload()
    reply.text(', please.')
    await see('One moment, please.')
    expect(await box.inputValue()).toBe('Half a thought')

    const second = await open(page.url())
    await second.box.waitFor()
    repeatToolResult()
    reply.calls(['add_to_cart', {}]).finish('tool_calls')
    await see('The cart holds 1.')
    expect([await page.locator('output').textContent(), await second.page.locator('output').textContent()]).toEqual([
      '1',
      '0',
    ])

    const refund = await ask('Refund my last order')
    repeatToolResult()
    refund.calls(['shop__refund', {}]).finish('tool_calls')
    await see('shop__refund')
    await button('Approve').click()
    await see('Refunded.')
  })

  test('on plain HTTP, which has no Web Locks, two tabs ask a question once and run its call once', async () => {
    const { page, context, open, type, ask, box, see } = await visit('element', plain(site))
    expect(await page.evaluate(() => [isSecureContext, navigator.locks])).toEqual([false, undefined])
    const asked = stack.provider.requests.length
    const reachable = Promise.withResolvers()
    await context.route('**/v1/chat', (route) => reachable.promise.then(() => route.continue()))
    await type('Add it to my cart')
    await box.press('Enter')
    const sentAgain = context.waitForEvent(
      'request',
      (request) => request.url().endsWith('/v1/chat') && request.frame().page() !== page,
    )
    const second = await open(page.url())
    await sentAgain
    const held = holdReply(stack)
    reachable.resolve()
    const reply = await held
    repeatToolResult()
    reply.calls(['add_to_cart', {}]).finish('tool_calls')
    await see('The cart holds 1.')
    const carts = await Promise.all([page, second.page].map((tab) => tab.locator('output').textContent()))
    expect([carts, stack.provider.requests.length - asked]).toEqual([['1', '0'], 2])

    // A tab that loads during a call leaves it to the tab that runs it, until that one goes.
    await page.locator('millrace-chat').evaluate((chat) => {
      chat.tools[0].run = () => new Promise((finish) => Object.assign(window, { finish }))
    })
    async function callAndLoadSecond() {
      const reply = await ask('And another')
      repeatToolResult()
      reply.calls(['add_to_cart', {}]).finish('tool_calls')
      await page.waitForFunction(() => window.finish)
      await Promise.all([second.page.waitForResponse('**/v1/assistants'), second.page.reload()])
    }
    await callAndLoadSecond()
    await page.evaluate(() => {
      finish('Added at last.')
      finish = undefined
    })
    await see('Added at last.')
    await callAndLoadSecond()
    await page.goto('about:blank')
    await expect.poll(() => lastPrompt(stack).at(-1)).toContain('Whether it took effect is unknown')
  })

  test('the hook lets a running tool finish when its token is renewed, and starts afresh for another person', async () => {
    const { page, ask, see } = await visit('renewing')
    const give = async (claims) => page.evaluate((token) => window.give(token), await signToken(claims))
    await give({ sub: 'renewer', jti: '1' })
    const reply = await ask('Wait for me')
    repeatToolResult()
    reply.calls(['wait', {}]).finish('tool_calls')
    await page.waitForFunction(() => window.finish)
    await give({ sub: 'renewer', jti: '2' })
    await page.evaluate(() => new Promise(requestAnimationFrame).then(() => setTimeout(finish, 0, 'It has waited.')))
    await see('It has waited.')
    await give({ sub: 'successor' })
    await expect.poll(() => page.locator('main').textContent()).not.toContain('Wait for me')
  })

  describe('the element', () => {
    test('keeps its styles, its keys and the focus apart from the page, and loads heavy parts when needed', async () => {
      const { page, ask, see, box, button } = await visit('element')
      const look = (locator) =>
        locator.evaluate((element) => {
          const { font, color, letterSpacing, textTransform, margin } = getComputedStyle(element)
          return { font, color, letterSpacing, textTransform, margin }
        })
      const loaded = () =>
        page.evaluate(() =>
          performance
            .getEntriesByType('resource')
            .map(({ name }) => name)
            .join(),
        )
      const greeting = page.locator('millrace-chat h1')
      const before = await look(greeting)
      expect(await look(page.locator('main h1'))).toMatchObject({ font: '700 32px Georgia, serif' })
      expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BODY')
      await page.evaluate(() => {
        const sheet = new CSSStyleSheet()
        sheet.replaceSync(
          '* { font: italic 9px serif; color: red; letter-spacing: 3px; text-transform: uppercase; --text: red }',
        )
        document.adoptedStyleSheets = [sheet]
        addEventListener('keydown', (event) => event.preventDefault())
      })
      expect(await look(greeting)).toEqual(before)
      await box.pressSequentially('a/b')
      expect(await box.inputValue()).toBe('a/b')
      expect(await button('Send').evaluate((send) => getComputedStyle(send).backgroundColor)).toBe('rgb(29, 78, 216)')

      const reply = await ask('How much does it hold?')
      expect(JSON.stringify(stack.provider.requests.at(-1))).toContain('holds 1.5 litres')
      expect(await loaded()).not.toMatch(/typeset|highlight/)
      reply.text('It is $\\sqrt{2.25}$ litres.\n\n```js\nconst litres = 1.5\n```\n').finish()
      await page.locator('msqrt').waitFor()
      await page.locator('.hljs-keyword').waitFor()
      expect(await loaded()).toMatch(/typeset/)
      await see('litres.')
    })

    test("shows nothing of one person's once the token is another's, and recovers from a refused one", async () => {
      const { page, ask, see, type, box, button } = await visit('element')
      // In one step, so that the question is the first request to meet the new token.
      const pressEnterAs = (token) =>
        box.evaluate((box, token) => {
          box.getRootNode().host.token = () => token
          box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }))
        }, token)
      ;(await ask('A private question')).text('A private answer').finish()
      await button('Regenerate').waitFor()
      await type('A private draft')
      const token = await signToken()
      await pressEnterAs(token)
      await see('What would you like to know?')
      expect(await box.inputValue()).toBe('')
      expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('private')
      expect((await new Client({ url: stack.url, token }).listSessions()).sessions).toEqual([])

      await type('Anyone there?')
      await pressEnterAs('refused')
      await button('Try again').waitFor()
      await page
        .locator('millrace-chat')
        .evaluate((chat, token) => void Object.assign(chat, { token: () => token }), token)
      await button('Try again').click()
      await box.waitFor()
    })

    test('keeps the focus when it is given a renewed token, and starts afresh for another person', async () => {
      const { page, box } = await visit('element')
      const give = async (claims) =>
        page
          .locator('millrace-chat')
          .evaluate((chat, token) => void Object.assign(chat, { token }), await signToken(claims))
      await box.waitFor()
      await give({ sub: 'one', jti: '1' })
      await box.pressSequentially('Half a')
      await give({ sub: 'one', jti: '2' })
      await page.keyboard.type(' thought')
      expect(await box.inputValue()).toBe('Half a thought')
      await give({ sub: 'another' })
      expect(await box.inputValue()).toBe('')
    })

    test('can be imported on a server, as can the hook', async () => {
      const script =
        "console.log(Object.keys({ ...(await import('@millrace/element')), ...(await import('@millrace/protocol/react')) }))"
      const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], { cwd: project })
      expect(stdout).toMatch(/MillraceChat.*useChat/s)
    })
  })
})
