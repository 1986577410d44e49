// The textbook relay: verify the token, then proxy over kept-alive connections.
import http from 'node:http'
import https from 'node:https'
import { createProxyServer } from 'http-proxy-3'
import { listen } from './listen.ts'
import { verifyCaller } from './verify-caller.ts'

const target = process.env.UPSTREAM_URL
const isTls = target.startsWith('https:')
const agent = new (isTls ? https : http).Agent({ keepAlive: true, maxFreeSockets: 1024 })

const proxy = createProxyServer({ target, agent, changeOrigin: isTls })
proxy.on('error', (_error, _request, response) => response.destroy())

listen(
  http.createServer(async (request, response) => {
    if (await verifyCaller(request)) proxy.web(request, response)
    else response.writeHead(401).end()
  }),
)
