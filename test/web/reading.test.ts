import { beforeAll, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { inTurn } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { askInPage, describeInChromium } from './harness.ts'

describeInChromium('an answer reads and copies as it was meant', ({ openChat }) => {
  let stack
  beforeAll(async () => {
    const documents = makeFolder({
      'wifi.txt': 'The guest password is *blue*sky*42\n# not a heading',
      'fares.html': '<title>Fares</title><table><tr><td>Guest<td>150<tr><td>Staff<td>90</table>',
      'rules.md': '# Rules\n\nEvery guest signs in.',
      'parking.md': '# Parking\n\nA guest parks outside.',
    })
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    const config = { mcpServers: { shop: { url: mcp.url } }, limits: { approvalSeconds: 0.1 } }
    stack = await startStack({ relay: false, env: { MILLRACE_KNOWLEDGE_DIR: documents.path }, config })
    return () => Promise.all([stack.close(), mcp.close()]).then(documents.close)
  })

  const search = (reply) =>
    reply
      .text('I will look.')
      .calls(['search_documents', { query: 'guest' }])
      .finish('tool_calls')
  const say = (text) => (reply) => reply.text(text).finish()
  async function answered(scripts, options) {
    const chat = await openChat(stack, { permissions: ['clipboard-read', 'clipboard-write'], ...options })
    stack.provider.script = inTurn(...scripts)
    await chat.ask('Tell me')
    await chat.ended()
    const clipboard = (type = 'text/plain') =>
      chat.page.evaluate(async (type) => (await (await navigator.clipboard.read())[0].getType(type)).text(), type)
    const copyBy = async (name) => {
      await chat.button(name).click()
      await chat.button(name).waitFor({ state: 'detached' })
      return clipboard()
    }
    return { ...chat, clipboard, copyBy }
  }

  test('prices and list numbers stay, formulas are typeset, and a pipe stays in its cell', async () => {
    const prices = 'Cost ($) and Price ($), $500 (US$), rated $$-$$$.'
    const text = [
      prices,
      'So $\\$500 \\times 12$ gives:\n$$\na\n- b\n=\nc\n$$',
      '\\begin{align}\nx &= 1 \\\\\ny &= 2\n\\end{align}',
      '| What | Means |\n|---|---|\n| `a || b` | either |\n| $|x|$ | size |',
      '\\(15% \\times 200 = 30\\)',
      '2019. Founded\n2024. Sold\n\nSteps:\n\n1. Open\n1. Close',
    ].join('\n\n')
    const { page, copyBy, see } = await answered([say(text)])
    await expect.poll(() => page.locator('math').count()).toBe(5)
    await see(prices)
    expect(await page.locator('math').last().textContent()).toBe('15%×200=30')
    const numbers = await page.locator('.markdown li').evaluateAll((all) => all.map((li) => li.getAttribute('value')))
    expect(numbers).toEqual(['2019', '2024', null, null])
    expect(await page.locator('.formula.display math').count()).toBe(2)
    expect(await copyBy('Copy table')).toBe('What\tMeans\na || b\teither\n|x|\tsize')
  })

  test('citation marks, sources and copies', async () => {
    const text =
      'It is **€150**[1], see [1-2] and 【3】, but items[1] is code.\n\n1. Build:\n\n   ```make\n   all:\n   \tcc\ta.c\n   ```'
    const chat = await answered([search, say(text), search, say('I found nothing.')])
    const { page } = chat
    expect(await page.locator('.markdown .citation').allTextContents()).toEqual(['[1]', '[1]', '[2]', '[3]'])
    expect((await page.locator('.markdown .citation').first().boundingBox()).height).toBeGreaterThanOrEqual(24)
    await page.getByText('It is').selectText()
    await page.keyboard.press('Control+c')
    expect(await chat.clipboard()).toContain('It is €150[1], see [1][2] and [3], but items[1] is code.')
    expect(await chat.copyBy('Copy code')).toBe('all:\n\tcc\ta.c')
    expect(await chat.copyBy('Copy answer')).toMatch(/^I will look\.\n\nIt is .*\n\nSources:\n\[1\] .*\n\[3\] [^\n]+$/s)
    expect(await chat.clipboard('text/html')).toMatch(/<strong>€150<\/strong>.*Sources:/s)
    expect(await page.getByRole('list', { name: 'Sources' }).getByRole('listitem').count()).toBe(3)

    await chat.ask('And now?')
    await chat.ended(2)
    const last = page.locator('.answer').last()
    expect(await last.getByRole('listitem').count()).toBe(0)
    await last.getByText('found and not cited').click()
    const passage = page.getByRole('dialog')
    await last.getByRole('button', { name: 'wifi' }).click()
    expect(await passage.innerText()).toContain('*blue*sky*42\n# not a heading')
    await page.goBack()
    await passage.waitFor({ state: 'detached' })
    await last.getByRole('button', { name: 'Fares' }).click()
    expect(await passage.innerText()).toMatch(/Guest \| 150.*\n+.*Staff \| 90/)
  })

  test('an approval that ran out is not called denied', async () => {
    const chat = await answered([(reply) => reply.calls(['shop__refund', {}]).finish('tool_calls'), say('Sorry')])
    await chat.see('Not run: shop__refund was not approved before its time ran out.')
  })

  test('right-to-left text, links in Chinese and quoted letters, and wide things on a phone', async () => {
    const cells = (text) => `|${` ${text} |`.repeat(6)}`
    const text = [
      '- API هو واجهة `--force -x` للبرمجة\n- بند آخر',
      '| שם | גיל |\n|---|---|\n| דנה | 30 |',
      '请访问https://example.com/docs，然后看https://example.org/a了解更多。',
      '> Yours,\n> Ada',
      [cells('Heading'), cells('---'), cells('several short words make up a cell')].join('\n'),
      `Inline $${'x_1 + '.repeat(30)}y$ and`,
      `$$${'x_1 + '.repeat(30)}y$$`,
    ].join('\n\n')
    const { page } = await answered([say(text)], { viewport: { width: 360, height: 800 } })
    const box = (locator) => locator.first().boundingBox()
    const direction = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((one) => getComputedStyle(one).direction)
    expect([await direction('.markdown li'), await direction('li code')]).toEqual(['rtl', 'ltr'])
    expect((await box(page.getByText('שם'))).x).toBeGreaterThan((await box(page.getByText('גיל'))).x)
    expect(await page.locator('.markdown a').allTextContents()).toEqual([
      'https://example.com/docs',
      'https://example.org/a',
    ])
    expect(await page.locator('blockquote').innerText()).toBe('Yours,\nAda')
    expect((await box(page.getByText('several short'))).width).toBeGreaterThan(150)

    await expect.poll(() => page.locator('math').count()).toBe(2)
    const canBeReached = (formula) => {
      const edges = () => [formula, formula.firstChild].map((one) => one.getBoundingClientRect())
      const [frame, atStart] = edges()
      formula.scrollLeft = formula.scrollWidth
      return frame.right <= innerWidth && atStart.left >= frame.left && edges()[1].right <= frame.right + 1
    }
    for (const formula of await page.locator('.formula').all()) expect(await formula.evaluate(canBeReached)).toBe(true)
  })

  test('opening the reasoning stays at its start, and End follows the answer again', async () => {
    const chat = await openChat(stack)
    const scroller = chat.page.getByRole('region', { name: 'Conversation' })
    const below = () => scroller.evaluate((box) => Math.round(box.scrollHeight - box.clientHeight - box.scrollTop))
    const reply = await askInPage(stack, chat, 'Think')
    reply.delta({ reasoning_content: 'A thought\n\n'.repeat(80) })
    await chat.page.getByText('Thinking…').click()
    await chat.button('Scroll to the end').waitFor()
    expect(await scroller.evaluate((box) => box.scrollTop)).toBe(0)
    await chat.page.keyboard.press('End')
    reply.text('Line\n\n'.repeat(40), 'Last')
    await chat.see('Last')
    await expect.poll(below).toBe(0)
  })
})
