import { describe, expect, onTestFinished, test } from 'vitest'
import { startProvider } from '../support/mock-provider.ts'
import { findProgram } from '../support/needs.ts'
import { reservePort } from '../support/ports.ts'
import { followGuide } from './guide.ts'

/** Stands in for the real model: it calls one tool, and gives `text` once it has the result. */
async function startModel(call, text) {
  const provider = await startProvider((reply, { messages }) =>
    messages.at(-1).role === 'tool' ? reply.text(text).finish() : reply.calls(call).finish('tool_calls'),
  )
  onTestFinished(provider.close)
  return { port: new URL(provider.url).port, lastRequest: () => provider.requests.at(-1).body }
}

describe.skipIf(!findProgram('curl') || !findProgram('openssl'))('the guide to', () => {
  test('an assistant over your documents', async () => {
    const call = ['search_documents', { query: 'days of leave' }]
    const model = await startModel(call, 'You get 28 days of paid leave a year [1].')
    await followGuide('your-documents.md', { 8080: model.port })

    const { messages } = model.lastRequest()
    expect(messages[0].content).toContain('Search the handbook')
    expect(messages.at(-1).content).toContain('Everyone gets 28 days')
  })

  test('Millrace inside your own app', async () => {
    const model = await startModel(['my_orders', {}], 'Order 7 has shipped.')
    await followGuide('your-own-app.md', { 8080: model.port, 3000: await reservePort() })

    expect(JSON.parse(model.lastRequest().messages.at(-1).content)).toEqual([{ id: 7, user: 'ada', status: 'shipped' }])
  })

  test('a branch office behind a relay', async () => {
    await followGuide('branch-office.md', { 8787: await reservePort(), 8788: await reservePort() })
  })
})
