import { request as httpRequest } from 'node:http'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { serve } from '../support/loopback.ts'

/**
 * Stands between Millrace and a model's server, and passes everything on. After `cutAt(n)`, the next completion is
 * instead the first n tokens of the last one recorded, and then a broken connection. Replaying them spares the model.
 * `isAnonymous` hides the route by which Millrace recognises llama.cpp.
 */
export async function startCutter(target, { isAnonymous }) {
  let recording
  let recorded = ''
  let cut
  const ways = new Set()
  const tokenFrames = () => recorded.split(/(?<=\n\n)/).filter((frame) => frame.includes('"delta":{"content":"'))

  const server = await serve(async (request, response) => {
    const body = await buffer(request)
    if (isAnonymous && request.url === '/props') return response.writeHead(404).end()
    const isCompletion = request.url.endsWith('/chat/completions')
    if (isCompletion && cut !== undefined) {
      response.writeHead(200, recording)
      response.write(tokenFrames().slice(0, cut).join(''), () => response.socket.end())
      cut = undefined
      return
    }
    if (isCompletion && recording) ways.add(JSON.parse(body).continue_final_message ? 'continuation' : 'marker')
    const options = { method: request.method, headers: request.headers, agent: false }
    const upstream = httpRequest(target + request.url, options, (reply) => {
      if (isCompletion && !recording) {
        recording = reply.headers
        reply.setEncoding('utf8').on('data', (chunk) => {
          recorded += chunk
        })
      }
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {})
    })
    response.on('close', () => upstream.destroy())
    upstream.on('error', () => response.destroy()).end(body)
  })

  return {
    ...server,
    /** The ways of joining that Millrace has tried since the last cut. */
    ways,
    /** Records the next completion. */
    record() {
      recording = undefined
      recorded = ''
    },
    /** The text of each token that was recorded. */
    tokens: () => tokenFrames().map((frame) => JSON.parse(frame.slice('data: '.length)).choices[0].delta.content),
    cutAt(tokens) {
      cut = tokens
      ways.clear()
    },
  }
}
