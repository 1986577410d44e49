import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { describePostgres, describeSqlite } from '../support/stores.ts'
import { calls, PNG, says, useShop } from './support.ts'

const tools = [{ type: 'function', name: 'weather', parameters: { type: 'object' } }]

describeSqlite('a chain of responses', suite)
describePostgres('a chain of responses, on PostgreSQL', suite)

function suite(start) {
  const shop = useShop(start)
  const api = () => new OpenAI({ baseURL: `${shop.stack.url}/v1`, apiKey: shop.user.token, maxRetries: 0 }).responses
  const after = (previous, input) => api().create({ model: 'mock', previous_response_id: previous?.id, input, tools })
  const outputFor = ({ output }, text) => [
    { type: 'function_call_output', call_id: output.at(-1).call_id, output: text },
  ]
  const turns = () => shop.prompt().filter((line) => !line.startsWith('system: '))

  async function timesStored(...words) {
    const tables = ['sessions', 'contexts', 'questions', 'answers', 'log_parts']
    const rows = await Promise.all(tables.map((table) => shop.stack.query(`select * from ${table}`)))
    return words.map((word) => JSON.stringify(rows).split(word).length - 1)
  }

  test('stores each thing once, and a deleted response leaves the store and all later prompts', async () => {
    shop.script(...['alpha-answer', 'beta-answer', 'gamma-answer', 'd', 'e', 'f'].map(says))
    const first = await after(undefined, 'alpha-question')
    const second = await after(first, [
      { role: 'developer', content: 'beta-rule' },
      { role: 'user', content: 'beta-question' },
    ])
    const third = await after(second, 'gamma-question')
    await after(third, 'Go on')
    // A question is also its session's title.
    expect(await timesStored('alpha-question', 'alpha-answer', 'beta-rule', 'gamma-answer')).toEqual([2, 1, 1, 1])

    await api().delete(second.id)
    await after(third, 'Next')
    const gamma = ['user: gamma-question', 'assistant: gamma-answer', 'user: Next']
    expect(shop.prompt()).toEqual(['user: alpha-question', 'assistant: alpha-answer', ...gamma])
    await api().delete(first.id)
    await after(third, 'Next')
    expect(shop.prompt()).toEqual(gamma)
    expect(await timesStored('alpha-', 'beta-')).toEqual([0, 0])

    const native = await shop.user.send('POST', '/v1/chat', { sessionId: third.millrace.sessionId, message: 'Hi' })
    expect(native.body.detail).toContain('previous_response_id')
  })

  test("copies neither the question nor earlier outputs into the rounds of an agent's loop", async () => {
    shop.script(...Array(3).fill(calls('Hm.', ['weather', {}])), says('Wet.'))
    const content = [
      { type: 'input_text', text: 'loop-question' },
      { type: 'input_image', image_url: `data:image/png;base64,${PNG}` },
    ]
    const first = await after(undefined, [{ role: 'user', content }])
    const question = shop.requests.at(-1).body.messages.at(-1)
    let last = first
    for (const round of [1, 2, 3]) last = await after(last, outputFor(last, `output-${round}`))

    expect(shop.requests.at(-1).body.messages.at(-7)).toEqual(question)
    expect(turns().slice(1)).toEqual([1, 2, 3].flatMap((round) => ['assistant: Hm.', `tool: output-${round}`]))
    expect(await timesStored('loop-question', 'output-1', 'output-3')).toEqual([2, 1, 1])
    await api().delete(first.id)
    expect(await timesStored('loop-question')).toEqual([0])
    await after(last, 'And?')
    expect(turns().join()).toMatch(/^(?!.*loop-question).*Wet\.,user: And\?$/s)
  })

  test('gives a number one meaning throughout', async () => {
    const news = (reply) =>
      reply
        .frame({ citations: ['https://news.test/a'] })
        .text('News [1]')
        .finish()
    shop.script(news, calls('', ['shop__lookup', {}], ['weather', {}]), says('Shipped [2].'), says('[1] and [2]'))
    const second = await after(await after(undefined, 'News?'), 'Order?')
    const third = await after(second, outputFor(second, 'rain'))
    const fourth = await after(third, 'Sources?')
    const links = ({ output }) => output[0].content[0].annotations.map(({ url }) => url)
    expect(links(third)).toEqual(['https://shop.example/orders/7'])
    expect(links(fourth)).toEqual(['https://news.test/a', 'https://shop.example/orders/7'])
  })
}
