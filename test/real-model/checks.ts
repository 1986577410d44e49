import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@millrace/protocol/client'
import { startMcp } from '../support/mock-mcp.ts'
import { root } from '../support/programs.ts'
import { judge } from './judge.ts'
import { WINDOW_TOKENS } from './llama.ts'
import { briefConfig, startMillrace } from './millrace.ts'

const assertDone = (reading) => assert(reading.types.includes('done'), reading.raw)
const lastMetadata = (reading) => JSON.stringify(reading.all('metadata').at(-1))

/** Each `run` throws, or gives what it saw. A check runs on the first of the chosen models that `suits` it. */
export const checks = [
  {
    name: "the README's model line",
    async run(llama) {
      await using millrace = await startMillrace(llama)
      const reading = await millrace.user.ask('What is the capital of France?')
      assertDone(reading)
      assert.match(reading.text, /Paris/)
      assert.equal(reading.usage.estimated, false)
      return reading.text
    },
  },
  {
    name: 'SIGKILL in mid-answer',
    async run(llama) {
      await using millrace = await startMillrace(llama)
      const client = new Client({ url: millrace.url, token: millrace.user.token })
      const question = 'Name the seven days of the week, as a numbered list.'
      const uncut = await client.ask(question).finished()
      const stream = client.ask(question)
      let written
      let wasPickedUp = false
      for await (const { type, data } of stream) {
        wasPickedUp ||= type === 'metadata' && data.continued === 'restart'
        if (written !== undefined || !stream.answer.text.includes('Monday')) continue
        written = stream.answer.text
        await millrace.killAndRestartApi()
      }
      assert(wasPickedUp, 'The answer was not picked up')
      const { text, status } = stream.answer
      const outcome = { uncut: uncut.text, isLimited: uncut.reason === 'length', written, text, ending: status }
      assert.equal(judge(outcome).verdict, 'same', JSON.stringify(outcome))
      assert.equal((await millrace.user.get(`/v1/answers/${stream.answer.answerId}`)).text, text)
      return `killed after ${JSON.stringify(written)}, and ended as ${JSON.stringify(text)}`
    },
  },
  {
    name: 'overflow',
    async run(llama) {
      await using millrace = await startMillrace(llama)
      const filler = (tokens) => 'The mill stands by the river. '.repeat(tokens / 7)
      const first = await millrace.user.ask(`${filler(WINDOW_TOKENS * 0.6)}Say OK.`)
      assertDone(first)
      const { sessionId } = first.ids
      const second = await millrace.user.ask({ sessionId, message: `${filler(WINDOW_TOKENS * 0.6)}Say yes.` })
      assertDone(second)
      assert.match(lastMetadata(second), /droppedTurns|"kind":"turns"/)
      const tooLong = await millrace.user.send('POST', '/v1/chat', { sessionId, message: filler(WINDOW_TOKENS * 2) })
      assert.equal(tooLong.body.code, 'question_too_large')
      assertDone(await millrace.user.ask({ sessionId, message: 'Say hello.' }))
      return `${lastMetadata(second)}, then ${tooLong.body.code} for one question too long, and the session goes on`
    },
  },
  {
    name: 'an image for a text-only model',
    async run(llama) {
      await using millrace = await startMillrace(llama)
      const data = readFileSync(join(root, 'docs/web-chat.png'), 'base64')
      const attachments = [{ name: 'page.png', mediaType: 'image/png', data }]
      const withImage = await millrace.user.ask({ message: 'What is in this picture?', attachments })
      const told = JSON.stringify([withImage.all('metadata').at(-1), withImage.ending])
      assert.match(told, /image/i)
      assertDone(await millrace.user.ask({ sessionId: withImage.ids.sessionId, message: 'Say hello.' }))
      return `${told}, and the session goes on`
    },
  },
  {
    name: 'reasoning',
    suits: (llama) => llama.reasons,
    async run(llama) {
      await using millrace = await startMillrace(llama)
      const reading = await millrace.user.ask('What is 6 times 7? Give only the number.')
      assertDone(reading)
      const reasoning = reading.all('reasoning').map(({ text }) => text)
      assert(reasoning.length > 0, reading.raw)
      assert.match(reading.text, /42/)
      assert.doesNotMatch(reasoning.join('') + reading.text, /think>/)
      return JSON.stringify({ reasoning: reasoning.join(''), text: reading.text })
    },
  },
  {
    name: 'a tool call',
    suits: (llama) => llama.takesTools,
    async run(llama) {
      const inputSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
      const weather = { description: "A city's weather", inputSchema, readOnly: true, run: () => '17 degrees, fog' }
      const mcp = await startMcp({ weather })
      try {
        const config = { ...briefConfig(llama, 40), mcpServers: { sky: { url: mcp.url } } }
        await using millrace = await startMillrace({ model: llama.model }, { config })
        const reading = await millrace.user.ask('What is the weather in Oslo?')
        assertDone(reading)
        assert.deepEqual(mcp.calls[0]?.input, { city: 'Oslo' }, reading.raw)
        assert.match(reading.text, /17/, reading.raw)
        return reading.text
      } finally {
        await mcp.close()
      }
    },
  },
]
