// The AI SDK on Node's own server, with no framework. It checks no token. With REDIS_URL, its streams are resumable.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { createOpenAI } from '@ai-sdk/openai'
import { convertToModelMessages, pipeUIMessageStreamToResponse, streamText, toUIMessageStream } from 'ai'
import { createResumableStreamContext } from 'resumable-stream'
import { listen } from './listen.ts'

const model = createOpenAI().chat('gpt-4o')
const resumable = process.env.REDIS_URL && createResumableStreamContext({ waitUntil: null })

listen(
  createServer(async (request, response) => {
    const { id, messages } = await json(request)
    const result = streamText({ model, messages: await convertToModelMessages(messages) })
    pipeUIMessageStreamToResponse({
      response,
      stream: toUIMessageStream({ stream: result.stream }),
      consumeSseStream: resumable && (({ stream }) => resumable.createNewResumableStream(id, () => stream)),
    })
  }),
)
