// The textbook chat server. It checks no token and stores nothing.
import { createAdaptorServer } from '@hono/node-server'
import { Hono } from 'hono'
import { streamSSE } from 'hono/streaming'
import OpenAI from 'openai'
import { listen } from './listen.ts'

const openai = new OpenAI()

const app = new Hono().post('/v1/chat', async (c) => {
  const { message } = await c.req.json()
  return streamSSE(c, async (stream) => {
    const chunks = await openai.chat.completions.create({
      model: 'gpt-4o',
      messages: [{ role: 'user', content: message }],
      stream: true,
      stream_options: { include_usage: true },
    })
    stream.onAbort(() => chunks.controller.abort())
    for await (const chunk of chunks) {
      const text = chunk.choices[0]?.delta.content
      if (text) await stream.writeSSE({ data: text })
    }
    await stream.writeSSE({ event: 'done', data: '{}' })
  })
})

listen(createAdaptorServer({ fetch: app.fetch }))
