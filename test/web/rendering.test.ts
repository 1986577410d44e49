import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { inTurn } from '../support/held-reply.ts'
import { serve } from '../support/loopback.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { expectAccessible } from './accessible.ts'
import { describeInChromium } from './harness.ts'

const rich = [
  '# Title',
  'Tides follow the moon [1], not [9]. It costs $5 &amp; $6, and \\(x^2\\) is [a square](https://example.com/).',
  '| Name | Size |\n|---|--:|\n| one<br>two | 3 |',
  '- [x] done\n- open',
  `\`\`\`js\nconst wide = "${'wide '.repeat(60)}" // <b>\n\`\`\``,
].join('\n\n')

describeInChromium('rendering', ({ openChat }) => {
  let mcp
  let stack
  beforeAll(async () => {
    const documents = makeFolder({ 'tides.md': '# Tides\n\nThe moon pulls the tides twice a day.' })
    mcp = await startMcp({ echo: { readOnly: true, run: ({ text }) => text }, refund: { run: () => 'refunded' } })
    const config = { mcpServers: { shop: { url: mcp.url } } }
    stack = await startStack({ relay: false, env: { MILLRACE_KNOWLEDGE_DIR: documents.path }, config })
    return () => Promise.all([stack.close(), mcp.close()]).then(documents.close)
  })

  async function askForRichAnswer(chat) {
    stack.provider.script = inTurn(
      (reply) =>
        reply
          .delta({ reasoning_content: 'Look it up.' })
          .calls(['search_documents', { query: 'tides' }])
          .finish('tool_calls'),
      (reply) => reply.text(...rich).finish(),
      (reply) => reply.calls(['shop__refund', { order: 7 }]).finish('tool_calls'),
    )
    await chat.ask('Why are there tides?')
    await chat.ended()
  }

  test('Markdown, formulas, folded reasoning and a citation that opens its passage', async () => {
    const chat = await openChat(stack)
    const { page } = chat
    await askForRichAnswer(chat)
    expect(await page.getByRole('cell').allInnerTexts()).toEqual(['one\ntwo', '3'])
    expect(await page.locator('.hljs-comment').textContent()).toBe('// <b>')
    expect(await page.locator('msup').textContent()).toBe('x2')
    await chat.see('not [9]. It costs $5 & $6')

    expect(await page.getByText('Look it up.').count()).toBe(0)
    await page.getByText('Reasoning').click()
    await chat.see('Look it up.')

    await chat.button('Source 1: Tides').press('Enter')
    await page.getByRole('dialog', { name: 'Tides' }).getByText('The moon pulls the tides').waitFor()
    await page.keyboard.press('Escape')
    await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe('Source 1: Tides')
  })

  test('an empty answer says so, and a long chat opens whole, at its end or at what was searched for', async () => {
    const chat = await openChat(stack)
    stack.provider.script = (reply) => reply.finish()
    await chat.ask('Question 1')
    await chat.ended()
    const sessionId = chat.page.url().split('/').at(-1)
    for (let turn = 2; turn <= 12; turn++)
      await chat.user.ask({ sessionId, message: turn === 2 ? 'A needle' : `Question ${turn}` })
    await expect.poll(() => chat.page.getByText('The model gave an empty answer.').count()).toBe(12)
    await chat.page.reload()
    await expect.poll(() => chat.page.locator('.turn').count()).toBe(12)
    const below = (box) => box.scrollHeight - box.scrollTop - box.clientHeight
    await expect.poll(() => chat.page.locator('.scroller').evaluate(below)).toBeLessThan(2)

    await chat.page.getByRole('searchbox').fill('needle')
    await chat.page.getByRole('link', { name: 'A needle' }).click()
    const isInView = (bubble) =>
      bubble.getBoundingClientRect().top > 0 && bubble.getBoundingClientRect().bottom < innerHeight
    await expect.poll(() => chat.page.locator('.bubble', { hasText: 'A needle' }).evaluate(isInView)).toBe(true)
  })

  test('text from users, models and tools makes no request, markup or script link', async () => {
    const requests = []
    const counter = await serve((request, response) => response.end(String(requests.push(request.url))))
    onTestFinished(counter.close)
    const text = [
      `![chart](${counter.url}/markdown.png) <img src="${counter.url}/inline.png">`,
      `<iframe src="${counter.url}/frame"></iframe><style>@import "${counter.url}/style";</style>`,
      `[one](javascript:void(0)) [two](java&#115;cript:void(0)) [three](data:text/html,hi) <javascript:void(0)>`,
      `[four](/v1/me/export) [five](${stack.url}/#token=other) [six](${stack.url}/#%74oken=other)`,
      `\\(\\includegraphics{${counter.url}/formula.png}\\) \\(\\href{${counter.url}}{x}\\) \\(x\\)`,
    ].join('\n\n')
    stack.provider.script = inTurn(
      (reply) => reply.delta({ reasoning_content: text }).calls(['shop__echo', { text }]).finish('tool_calls'),
      (reply) => reply.text(text).finish(),
    )
    // With the policy off, this shows that rendering is safe by itself.
    const chat = await openChat(stack, { bypassCSP: true })
    await chat.ask(text)
    await chat.ended()
    for (const fold of await chat.page.locator('summary').all()) await fold.click()
    await expect.poll(() => chat.page.locator('math').count()).toBe(2)

    const thread = chat.page.locator('.turns')
    expect(await thread.locator('img, iframe, style, script, [src], math [href]').count()).toBe(0)
    const links = await thread.locator('a').evaluateAll((all) => all.map(({ href }) => href))
    expect(new Set(links)).toEqual(new Set([`${counter.url}/markdown.png`, `${counter.url}/style`]))
    expect((await chat.answers())[0]).toContain(`<img src="${counter.url}/inline.png">`)

    // The policy is the second guard.
    const guarded = await chat.context.browser().newPage()
    await guarded.goto(stack.url)
    await expect(guarded.evaluate((src) => Object.assign(new Image(), { src }).decode(), counter.url)).rejects.toThrow()
    await expect(guarded.evaluate(() => Object.assign(document.body, { innerHTML: '<b>' }))).rejects.toThrow(
      'TrustedHTML',
    )
    await guarded.close()
    expect(requests).toEqual([])
  })

  test.for([
    ['light', 1280],
    ['dark', 360],
  ])('axe finds nothing serious, and nothing overflows, in %s at %i px', async ([colorScheme, width]) => {
    const chat = await openChat(stack, { colorScheme, viewport: { width, height: 1400 } })
    const check = () => expectAccessible(chat.page)
    await check()
    await askForRichAnswer(chat)
    await chat.ask('Refund it')
    await chat.button('Approve').waitFor()
    await check()
    if (width < 800) await chat.button('Sidebar').click()
    await chat.button('Settings and usage').click()
    await check()
  })

  test('a code block of 20,000 tokens is whole', async () => {
    const code = Array.from({ length: 2500 }, (_, line) => `const value${line} = compute(${line})`).join('\n')
    stack.provider.script = (reply) => reply.text(...`\`\`\`js\n${code}\n\`\`\``.match(/.{1,200}/gs)).finish()
    const chat = await openChat(stack)
    await chat.ask('Code')
    await chat.ended()
    await chat.page.locator('.hljs-number', { hasText: '2499' }).waitFor()
    expect(await chat.page.locator('pre').textContent()).toBe(code)
  })
})
