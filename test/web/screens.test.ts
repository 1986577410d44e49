import { readFileSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { inTurn } from '../support/held-reply.ts'
import { startApi } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { expectAccessible } from './accessible.ts'
import { askInPage, describeInChromium, dropFiles } from './harness.ts'

const PHONE = { colorScheme: 'dark', viewport: { width: 360, height: 800 } }
const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" /></svg>'

/** Runs in the page. For each accent colour, gives the pixel that each of the page's colours paints. */
function paint({ brands, colours }) {
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true })
  return brands.map((brand) => {
    if (brand) document.documentElement.style.setProperty('--brand', brand)
    return colours.map((colour) => {
      document.body.style.color = `var(${colour})`
      canvas.fillStyle = getComputedStyle(document.body).color
      canvas.fillRect(0, 0, 1, 1)
      return [...canvas.getImageData(0, 0, 1, 1).data]
    })
  })
}

/** As WCAG 2 defines it. */
function contrast(...pixels) {
  const linear = (level) => (level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4)
  const lights = pixels.map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05)
  return Math.max(...lights) / Math.min(...lights)
}

test.for([
  ['MILLRACE_WEB_ACCENT', 'purple', 'must be a hex colour'],
  ['MILLRACE_WEB_LOGO', 'missing.PNG', 'must be a file that can be read'],
])('a mistake in %s stops the start', async ([name, value, cause]) => {
  await expect(startApi({ env: { [name]: value } })).rejects.toThrow(new RegExp(`${name}.*${cause}`))
})

describeInChromium('assistants, documents and administration', ({ newProfile }) => {
  let stack
  beforeAll(async () => {
    const folder = makeFolder({ 'logo.svg': LOGO })
    stack = await startStack({
      relay: false,
      env: {
        MILLRACE_WEB_NAME: 'Acme <Help>',
        MILLRACE_WEB_LOGO: `${folder.path}/logo.svg`,
        MILLRACE_WEB_ACCENT: 'FFD400',
      },
      config: ({ url }) => ({
        providers: { mock: { url: `${url}/v1` } },
        models: { fast: { provider: 'mock', prices: { input: 1000, output: 2000 } }, private: { provider: 'mock' } },
        assistants: {
          general: { title: 'General' },
          hr: {
            title: 'People team',
            description: 'Leave and pay',
            instructions: 'You are HR.',
            starters: ['How much leave?'],
            models: ['private'],
          },
        },
        documents: [{ name: 'handbook', writeScopes: ['docs:write'] }],
        admin: { scopes: ['millrace:admin'] },
      }),
    })
    return () => stack.close().then(folder.close)
  })

  async function openAs(claims, options) {
    const user = await stack.user(claims)
    const chat = await (await newProfile(options)).open(`${stack.url}/#token=${user.token}`)
    await chat.model.waitFor()
    const { page } = chat
    return {
      ...chat,
      user,
      link: (name) => page.getByRole('link', { name, exact: true }),
      confirm: (name) => page.getByRole('dialog').getByRole('button', { name }).click(),
      async save(button) {
        const [download] = await Promise.all([page.waitForEvent('download'), chat.button(button).click()])
        return readFileSync(await download.path(), 'utf8')
      },
    }
  }

  test('a chat keeps the assistant that was chosen for it, with its models and starters', async () => {
    stack.provider.script = (reply) => reply.text('Fine').finish()
    const chat = await openAs({}, PHONE)
    const { sessionId } = (await chat.user.ask('An older chat')).events[0].data
    await chat.button('Assistant: General').click()
    await expectAccessible(chat.page)
    await chat.button('People team Leave and pay').click()
    await expect.poll(() => chat.model.getByRole('option').allTextContents()).toEqual(['private'])
    await expectAccessible(chat.page)
    await chat.button('How much leave?').click()
    await chat.ended()

    await chat.link('New chat').click()
    await chat.button('Assistant: People team').click()
    await chat.button('General').click()
    await chat.page.goBack()
    await chat.page.reload()
    await chat.button('Assistant: People team').waitFor()
    await chat.ask('And pay?')
    await chat.ended(2)
    const { model, messages } = stack.provider.requests.at(-1).body
    expect([model, messages[0].content]).toEqual(['private', expect.stringContaining('You are HR.')])

    await chat.page.goto(`${stack.url}/#/${sessionId}`)
    await chat.button('Assistant: General').waitFor()
    expect(await chat.model.inputValue()).toBe('fast')
    await chat.page.goto(`${stack.url}/#admin`)
    await chat.see('Only an administrator can do this.')
  })

  test("the operator's name and logo are shown, and any accent colour can be read in both themes", async () => {
    const { page, see } = await (await newProfile()).open(stack.url)
    await see('Sign in to Acme <Help>')
    expect(await page.title()).toBe('Acme <Help>')
    await expect.poll(() => page.locator('img').evaluate((logo) => logo.naturalWidth / logo.naturalHeight)).toBe(2)
    const [red, green, blue] = await page
      .evaluate(paint, { colours: ['--accent'], brands: [null] })
      .then((all) => all[0][0])
    expect(Math.min(red, green)).toBeGreaterThan(blue + 50)

    const levels = [...'0369cf']
    const brands = levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `#${r}${g}${b}`)))
    const colours = ['--accent', '--on-accent', '--accent-tint', '--page', '--panel', '--raised', '--tint']
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme })
      const painted = await page.evaluate(paint, { colours, brands })
      const isReadable = ([accent, ...others]) => others.every((other) => contrast(accent, other) >= 4.5)
      expect(brands.filter((_, index) => !isReadable(painted[index]))).toEqual([])
    }
  })

  test('an upload is indexed and cited, and the citation opens it', async () => {
    const chat = await openAs({ scope: 'docs:write' })
    const { page } = chat
    const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })
    const policy = (days) => `# Policy\n\n## Pay\n\nPay day is the 25th.\n\n## Leave\n\nAnnual leave is ${days} days.`
    async function upload(...files) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), chat.button('Add documents').click()])
      await chooser.setFiles(files)
    }
    await chat.link('Documents').click()
    expect(await chat.link('Administration').count()).toBe(0)
    const guessed = { ...file('menu.txt', ''), buffer: Buffer.from('Un café', 'latin1') }
    await upload(file('policy #1.md', policy(25)), file('broken.pdf', '%PDF-1.7 and no more'), guessed)
    await page.getByRole('row', { name: /menu.txt Ready, but / }).waitFor()
    await page.getByRole('row', { name: /policy #1.md Ready/ }).waitFor()
    await page.getByRole('row', { name: /broken.pdf broken.pdf / }).waitFor()
    await expectAccessible(page)

    stack.provider.script = inTurn(
      (reply) => reply.calls(['search_documents', { query: 'annual leave' }]).finish('tool_calls'),
      (reply) => reply.text('It is 25 days [1].').finish(),
    )
    await chat.link('New chat').click()
    await chat.ask('How much leave?')
    await chat.button('Source 1: Policy').click()
    await chat.button('Show in context').click()
    await chat.see('Pay day is the 25th.')
    expect(await page.getByRole('dialog').locator('[aria-current=true]').innerText()).toContain(
      'Annual leave is 25 days.',
    )
    await expectAccessible(page)
    expect(await chat.save('Download')).toBe(policy(25))
    await chat.button('Passage only').click()
    await chat.user.fetch('DELETE', '/v1/collections/handbook/documents/policy%20%231.md')
    await chat.button('Show in context').click()
    await page.getByRole('dialog').getByText('There is no such document').waitFor()
    expect(await page.getByRole('dialog').getByRole('button', { name: 'Try again' }).count()).toBe(0)
    await chat.button('Close').click()

    await chat.link('Documents').click()
    await upload(file('policy #1.md', policy(25)))
    await page.getByRole('row', { name: /policy #1.md Ready/ }).waitFor()
    await dropFiles(page, { 'policy #1.md': policy(30), 'drafts/old.md': 'Old' })
    await chat.see('drafts was not added. It is a folder, or could not be read.')
    await Promise.all([page.waitForResponse((reply) => reply.request().method() === 'PUT'), chat.confirm('Replace')])
    await chat.button('Remove broken.pdf').click()
    await chat.confirm('Remove')
    await page.getByRole('row', { name: /broken/ }).waitFor({ state: 'detached' })
    expect(await (await chat.user.fetch('GET', '/v1/collections/handbook/documents/policy%20%231.md')).text()).toBe(
      policy(30),
    )
  })

  test('feedback and the audit go a page at a time, and a filter starts again from the newest', async () => {
    stack.provider.script = (reply) => reply.text('Fine').finish()
    const staff = await stack.user({ tenant: 'paged' })
    for (const message of ['One', 'Two', 'Three']) {
      const { answerId } = (await staff.ask(message)).ids
      await staff.send('POST', `/v1/answers/${answerId}/feedback`, { rating: 'up' })
    }
    const { page, button, link, route } = await openAs({ tenant: 'paged', scope: 'millrace:admin' })
    // The server's own pages, only shorter.
    await route(/admin\/(feedback|audit)/, (call) => {
      const url = new URL(call.request().url())
      url.searchParams.set('limit', '2')
      return call.continue({ url: url.href })
    })
    const shows = (selector, texts) => expect.poll(() => page.locator(selector).allTextContents()).toEqual(texts)
    await page.goto(`${stack.url}/#admin/feedback`)
    await shows('.rated > p', ['Three', 'Two'])
    await button('Older').click()
    await shows('.rated > p', ['One'])
    await shows('.button-row button', ['Newer'])
    await page.getByRole('combobox', { name: 'Rating' }).selectOption('Good answers')
    await shows('.rated > p', ['Three', 'Two'])

    await link('Audit').click()
    await page.getByRole('combobox', { name: 'Action' }).selectOption('Read feedback')
    await shows('.audit summary', ['Read feedback', 'Read feedback'])
    await button('Older').click()
    await shows('.audit summary', ['Read feedback'])
    await button('Newer').click()
    await shows('.button-row button', ['Older'])
  })

  test('an administrator reads usage and feedback, and holds, erases and blocks a user', async () => {
    stack.provider.script = (reply) => reply.text('Ask **payroll**').finish()
    const id = 'a+b/50% <i>'
    const staff = await openAs({ tenant: 'acme', sub: id, groups: ['sales'] })
    await staff.ask('Where is my slip?')
    await staff.button('Bad answer').click()
    await staff.see('A rating shares this question and its answer')
    await staff.confirm('Share and rate')
    await staff.page.getByRole('textbox', { name: 'What was wrong?' }).fill('No link')
    await Promise.all([staff.page.waitForResponse('**/feedback'), staff.button('Save').click()])

    const admin = await openAs({ tenant: 'acme', scope: 'millrace:admin' }, PHONE)
    const { page } = admin
    await admin.button('Sidebar').click()
    await admin.link('Administration').click()
    await page.getByRole('combobox', { name: 'By' }).selectOption('Group')
    await page.getByRole('row', { name: 'sales 0.02' }).waitFor()
    await expectAccessible(page)
    expect(await admin.save('Download CSV')).toMatch(/^sales,10,5,0.02/m)

    await admin.link('Feedback').click()
    await page.getByText('The answer', { exact: true }).click()
    await admin.see('Ask payroll')
    expect(await page.getByRole('article').innerText()).toMatch(/Where is my slip\?.*No link/s)
    await expectAccessible(page)

    await admin.link(id).click()
    await admin.button('Hold').click()
    await admin.see(/^On hold/)
    await admin.button('Erase').click()
    await admin.confirm('Erase')
    await admin.see(/only hidden from them, because of the hold. The audit keeps \d+ rows/)
    await expectAccessible(page)
    expect(JSON.parse(await admin.save('Export')).sessions).toMatchObject([{ erased: true }])
    await admin.button('Release').click()
    await admin.see('will be destroyed: 1 chat.')
    await admin.confirm('Release')
    await staff.link('New chat').click()
    const reply = await askInPage(stack, staff, 'And now?')
    reply.text('So far')
    await staff.see('So far')
    await admin.button('Block').click()
    await admin.confirm('Block')
    await admin.button('Unblock').waitFor()
    await expect.poll(async () => (await staff.user.get('/v1/sessions')).code, { timeout: 10_000 }).toBe('user_blocked')
    await staff.see('An administrator has blocked your account.')
    await staff.button('Send').waitFor()
    expect([await staff.answers(), await staff.page.getByRole('img', { name: /answering/i }).count()]).toEqual([
      ['So far'],
      0,
    ])
    await staff.page.reload()
    await staff.see('An administrator has blocked your account.')

    await admin.link('Show rows').click()
    await admin.see(`Blocked a user: ${id}`)
    await expectAccessible(page)
    await admin.link('Status').click()
    await page.getByRole('region', { name: 'Collections' }).getByText('handbook').first().waitFor()
    await expectAccessible(page)
  })
})
