import { createOpenAI } from '@ai-sdk/openai'
import { HumanMessage } from '@langchain/core/messages'
import { tool as langChainTool } from '@langchain/core/tools'
import { ChatOpenAI } from '@langchain/openai'
import { generateText, Output, stepCountIs, streamText, tool } from 'ai'
import OpenAI from 'openai'
import { zodFunction, zodResponseFormat } from 'openai/helpers/zod'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { describeEachStore } from '../support/stores.ts'
import { calls, says, useShop } from './support.ts'

const place = z.object({ city: z.string() })
const weather = ({ city }) => `Rain in ${city}`
const messages = [{ role: 'user', content: 'Weather?' }]

describeEachStore("SDKs' own tools and structured output, through Chat Completions", (start) => {
  const shop = useShop(start)
  const options = (apiKey = shop.user.token) => ({ baseURL: `${shop.stack.url}/v1`, apiKey })
  const completions = (apiKey) => new OpenAI(options(apiKey)).chat.completions
  const langChain = () => new ChatOpenAI({ model: 'mock', apiKey: shop.user.token, configuration: options() })
  const provider = () => createOpenAI(options()).chat('mock')

  /** The server's calls come before the client's first one and beside it. */
  function scriptBothKinds() {
    shop.script(
      calls('Looking.', ['shop__lookup', {}]),
      calls('', ['weather', { city: 'Ghent' }], ['shop__lookup', {}]),
      calls('', ['weather', { city: 'Lille' }]),
      says('Wet [1].'),
    )
  }
  function expectWholeHistory() {
    const shipped = expect.stringMatching(/^tool: shipped/)
    expect(shop.prompt().filter((line) => line !== 'assistant: null' && line !== 'assistant: ')).toEqual([
      'user: Weather?',
      'assistant: Looking.',
      shipped,
      'tool: Rain in Ghent',
      shipped,
      'tool: Rain in Lille',
    ])
    expect(shop.mcp.calls).toHaveLength(2)
  }

  test.each([false, true])('openai: runTools (stream: %s)', async (stream) => {
    scriptBothKinds()
    const tools = [zodFunction({ name: 'weather', parameters: place, function: weather })]
    const runner = completions().runTools({ model: 'mock', messages, tools, stream })
    expect(await runner.finalContent()).toBe('Wet [1].')
    expect((await runner.finalChatCompletion()).millrace.citations).toMatchObject([{ index: 1, title: 'Order 7' }])
    expectWholeHistory()
  })

  test("a later question has the server's calls too, and another caller's has none", async () => {
    shop.script(calls('', ['shop__lookup', {}], ['weather', {}]))
    const tools = [{ type: 'function', function: { name: 'weather' } }]
    const [{ message, finish_reason }] = (await completions().create({ messages, tools })).choices
    expect([finish_reason, message.content, message.tool_calls.length]).toEqual(['tool_calls', null, 1])
    const result = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Rain' }
    const later = {
      messages: [...messages, message, result, { role: 'assistant', content: 'Wet.' }, ...messages],
      tools,
    }
    await completions().create(later)
    expect(shop.prompt().join()).toContain('shipped')
    await completions((await shop.stack.user({ sub: 'a stranger' })).token).create(later)
    expect(shop.prompt().filter((line) => line.startsWith('tool'))).toEqual(['tool: Rain'])
  })

  test("a call that breaks a strict tool's schema goes back to the model, and never to the client", async () => {
    const tools = [zodFunction({ name: 'weather', parameters: place })]
    const asking = [
      async () =>
        (await completions().create({ messages, tools })).choices[0].message.tool_calls.map((call) => call.function),
      async () =>
        (
          await new OpenAI(options()).responses.create({
            input: 'Hi',
            tools: [{ type: 'function', ...tools[0].function }],
          })
        ).output,
    ]
    for (const ask of asking) {
      shop.script(calls('', ['weather', { city: 7 }], ['weather', '']), calls('', ['weather', { city: 'Ghent' }]))
      expect(await ask()).toMatchObject([{ arguments: '{"city":"Ghent"}' }])
      expect(shop.prompt().slice(-2).join()).toMatch(/city must be string.*required property 'city'/)
    }
    const broken = { name: 'weather', strict: true, parameters: { properties: { city: { $ref: '#/nowhere' } } } }
    const refused = completions().create({ messages, tools: [{ type: 'function', function: broken }] })
    await expect(refused).rejects.toThrow('the schema of "weather" cannot be enforced')
  })

  test('openai: a route that is not served is refused with its cause', async () => {
    const asking = new OpenAI(options()).embeddings.create({ model: 'mock', input: 'Hi' })
    await expect(asking).rejects.toMatchObject({ code: 'not_found', message: '404 There is nothing at this address.' })
  })

  test('openai: parse', async () => {
    shop.script(says('{"city": "Ghent"}'), says('{"town": "Ghent"}'))
    const request = { model: 'mock', messages, response_format: zodResponseFormat(place, 'place') }
    expect((await completions().parse(request)).choices[0].message.parsed).toEqual({ city: 'Ghent' })
    expect(shop.requests[0].body.response_format).toEqual(JSON.parse(JSON.stringify(request.response_format)))
    await expect(completions().parse(request)).rejects.toMatchObject({ code: 'invalid_output' })
    expect(shop.requests).toHaveLength(2)
  })

  test.each([false, true])('LangChain: bindTools (streaming: %s)', async (streaming) => {
    scriptBothKinds()
    const own = langChainTool(weather, { name: 'weather', description: 'The weather', schema: place })
    const model = langChain().bindTools([own])
    const history = [new HumanMessage('Weather?')]
    for (;;) {
      const reply = streaming
        ? (await Array.fromAsync(await model.stream(history))).reduce((all, chunk) => all.concat(chunk))
        : await model.invoke(history)
      history.push(reply, ...(await Promise.all(reply.tool_calls.map((call) => own.invoke(call)))))
      if (reply.tool_calls.length === 0) break
    }
    expect(history.at(-1).content).toBe('Wet [1].')
    expectWholeHistory()
  })

  test.each([
    ['jsonSchema', says('{"city": "Ghent"}')],
    ['jsonMode', says('{"city": "Ghent"}')],
    ['functionCalling', calls('', ['place', { city: 'Ghent' }])],
  ])('LangChain: withStructuredOutput by %s', async (method, reply) => {
    shop.script(reply)
    const model = langChain().withStructuredOutput(place, { name: 'place', method })
    expect(await model.invoke('Where?')).toEqual({ city: 'Ghent' })
  })

  test.each([generateText, streamText])('the AI SDK as a provider: %o', async (ask) => {
    scriptBothKinds()
    const tools = { weather: tool({ inputSchema: place, execute: weather }) }
    const result = await ask({ model: provider(), messages, tools, stopWhen: stepCountIs(5) })
    expect((await result.steps).at(-1).text).toBe('Wet [1].')
    expectWholeHistory()

    shop.script(says('{"city": "Ghent"}'))
    const structured = await ask({ model: provider(), messages, output: Output.object({ schema: place }) })
    expect(await structured.output).toEqual({ city: 'Ghent' })
  })
})
