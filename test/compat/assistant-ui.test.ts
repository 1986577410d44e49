import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { inTurn } from '../support/held-reply.ts'
import { serve } from '../support/loopback.ts'
import { startStack } from '../support/stack.ts'
import { describeInChromium } from '../web/harness.ts'
import { calls, gate, holds } from './support.ts'

async function servePage() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      minify: false,
      lib: { entry: join(import.meta.dirname, 'assistant-ui-page.ts'), formats: ['iife'], name: 'Page' },
    },
  })
  return serve(({ url }, response) => {
    if (url === '/page.js') response.writeHead(200, { 'content-type': 'text/javascript' }).end(output[0].code)
    else response.end('<!doctype html><meta charset="utf-8"><main></main><script src="/page.js"></script>')
  })
}

describeInChromium('assistant-ui', ({ newProfile }) => {
  test('runs its own tool once, and has the whole chat after a reload in mid-answer', async () => {
    const site = await servePage()
    const rest = gate()
    const env = { MILLRACE_CORS_ORIGINS: site.url }
    const script = inTurn(calls('Painting.', ['paint', { color: 'red' }]), holds('It is', rest, ' red.'))
    const stack = await startStack({ script, relay: { env } })
    onTestFinished(() => Promise.all([site.close(), stack.close()]))
    const [{ token }, profile] = await Promise.all([stack.user(), newProfile()])
    const { page } = await profile.open(`${site.url}/#${new URLSearchParams({ url: stack.url, token })}`)
    const shown = () => page.getByRole('article').allTextContents()

    await page.getByRole('textbox').fill('Paint it')
    await page.getByRole('textbox').press('Enter')
    await expect.poll(shown).toEqual(['Paint it', expect.stringContaining('Painting.Painted redIt is')])
    expect(await page.evaluate('window.painted')).toEqual(['red'])
    expect(stack.provider.requests[1].body.messages.at(-1).content).toBe('{"painted":"red"}')

    await page.reload()
    await page.getByText('It is').waitFor()
    rest.open()
    const whole = ['Paint it', 'Painting.Painted redIt is red.']
    await expect.poll(shown).toEqual(whole)
    expect(await page.evaluate('window.painted')).toBeUndefined()
    await page.reload()
    await expect.poll(shown).toEqual(whole)
    expect([await page.evaluate('window.painted'), stack.provider.requests.length]).toEqual([undefined, 2])
  })
})
