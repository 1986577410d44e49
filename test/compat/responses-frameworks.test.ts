import { createOpenAI } from '@ai-sdk/openai'
import { Agent, tool as agentTool, OpenAIProvider, Runner } from '@openai/agents'
import { generateText, Output, stepCountIs, streamText, tool } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { describeSqlite } from '../support/stores.ts'
import { calls, fails, says, useShop } from './support.ts'

const city = z.object({ city: z.string() })
const forecast = async (input) => `rain in ${input.city}`
const callsBoth = (reply) =>
  calls('Both.', ['shop__lookup', {}], ['weather', { city: 'Oslo' }])(reply.delta({ reasoning_content: 'Hm.' }))
const exchange = ['user: Hi', 'assistant: Both.', expect.stringMatching(/^tool: shipped/), 'tool: rain in Oslo']

describeSqlite('frameworks that speak the Responses API', (start) => {
  const shop = useShop(start)
  const connection = () => ({ baseURL: `${shop.stack.url}/v1`, apiKey: shop.user.token })
  const turns = () => shop.prompt().filter((line) => !line.startsWith('system: '))

  test.each([false, true])(
    'an agent runs its tool, hands off and gives typed output (streamed: %s)',
    async (stream) => {
      // Tracing would go to OpenAI.
      const runner = new Runner({ modelProvider: new OpenAIProvider(connection()), tracingDisabled: true })
      const writer = new Agent({ name: 'writer', model: 'mock', outputType: city })
      const tools = [agentTool({ name: 'weather', description: 'The weather', parameters: city, execute: forecast })]
      const agent = Agent.create({ name: 'desk', model: 'mock', instructions: 'Help', tools, handoffs: [writer] })
      shop.script(callsBoth, calls('', ['transfer_to_writer', {}]), says('{"city": "Oslo"}'))

      const result = await runner.run(agent, 'Hi', { stream })
      await result.completed
      expect(result.finalOutput).toEqual({ city: 'Oslo' })
      expect(turns().slice(0, 4)).toEqual(exchange)
      expect(shop.mcp.calls).toHaveLength(1)
    },
  )

  test.each([
    ['generateText', generateText, true],
    ['streamText', streamText, true],
    ['streamText', streamText, false],
  ])("the AI SDK's %s runs its tool and goes on (case %#)", async (_name, ask, store) => {
    const model = createOpenAI(connection())('mock')
    const tools = { weather: tool({ inputSchema: city, execute: forecast }) }
    const settings = { model, tools, stopWhen: stepCountIs(3), providerOptions: { openai: { store } } }
    const messages = [{ role: 'user', content: 'Hi' }]
    shop.script(callsBoth, says('Take a coat.'), says('{"city": "Oslo"}'))

    const first = await ask({ ...settings, messages })
    expect(await first.text).toBe('Take a coat.')
    messages.push(...(await first.responseMessages), { role: 'user', content: 'Where?' })
    const second = await ask({ ...settings, messages, output: Output.object({ schema: city }) })
    expect(await second.output).toEqual({ city: 'Oslo' })
    expect(turns()).toEqual([...exchange, 'assistant: Take a coat.', 'user: Where?'])
  })

  test('both hear of an answer that fails halfway', async () => {
    shop.script(fails, fails)
    const errors = []
    const model = createOpenAI(connection())('mock')
    const result = streamText({ model, prompt: 'Hi', onError: ({ error }) => errors.push(error) })
    expect(await result.finishReason).toBe('error')
    expect(errors).not.toEqual([])

    const runner = new Runner({ modelProvider: new OpenAIProvider(connection()), tracingDisabled: true })
    const run = await runner.run(new Agent({ name: 'desk', model: 'mock' }), 'Hi', { stream: true })
    await expect(run.completed).rejects.toThrow()
  })
})
