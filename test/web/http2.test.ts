import { expect, onTestFinished, test } from 'vitest'
import { makeCertificate, openssl } from '../support/certificates.ts'
import { makeFolder } from '../support/folders.ts'
import { lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describePostgres } from '../support/stores.ts'
import { askInPage, describeInChromium, holdReply } from './harness.ts'

/** A relay's settings for a self-signed certificate. */
function tlsEnv() {
  const folder = makeFolder()
  onTestFinished(folder.close)
  return makeCertificate(folder.path).relayEnv
}

/** Collects the protocol of each reply that the page gets from the API from now on. */
async function watchProtocols({ context, page }) {
  const protocols = new Set()
  const devtools = await context.newCDPSession(page)
  devtools.on('Network.responseReceived', ({ response }) => {
    if (response.url.includes('/v1/')) protocols.add(response.protocol)
  })
  await devtools.send('Network.enable')
  return protocols
}

describeInChromium('the web chat over HTTP/2', ({ openChat }) => {
  describePostgres('on PostgreSQL', (start) => {
    test.skipIf(!openssl)('an answer is whole in two tabs after a reload, an approval and a crash', async () => {
      const mcp = await startMcp({ refund: { run: ({ order }) => `refunded ${order}` } })
      onTestFinished(() => mcp.close())
      const stack = await start({ relay: { env: tlsEnv() }, config: { mcpServers: { shop: { url: mcp.url } } } })
      const chat = await openChat(stack, { ignoreHTTPSErrors: true })
      const protocols = await watchProtocols(chat)

      const first = await askInPage(stack, chat, 'Refund order 7')
      first.text('Before the reload,')
      await chat.see('Before the reload,')
      await chat.page.reload()
      const other = await chat.open(chat.page.url())
      const bothShow = (text) =>
        expect.poll(() => Promise.all([chat.answers(), other.answers()])).toEqual([[text], [text]])
      await bothShow('Before the reload,')

      const afterApproval = holdReply(stack)
      first
        .text(' after it.')
        .calls(['shop__refund', { order: 7 }])
        .finish('tool_calls')
      await other.see('A tool is waiting for your approval.')
      expect(mcp.calls).toEqual([])
      await chat.button('Approve').click()
      ;(await afterApproval).text('Before the crash,')
      await bothShow('Before the reload, after it.Before the crash,')

      const afterCrash = holdReply(stack)
      await stack.restartApi()
      const last = await afterCrash
      const [, repeated] = /<start>(.*)<\/start>/s.exec(lastPrompt(stack).at(-1))
      last.text(repeated, ' after that.').finish()
      await Promise.all([chat.ended(), other.ended()])

      await bothShow('Before the reload, after it.Before the crash, after that.')
      expect(mcp.calls.map(({ input }) => input)).toEqual([{ order: 7 }])
      expect(await stack.query('select 1 from answers')).toHaveLength(1)
      expect([...protocols]).toEqual(['h2'])
    })
  })
})
