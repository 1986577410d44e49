// The textbook relay: verify the token, then proxy over kept-alive connections.
import { Agent, createServer } from 'node:http'
import { createProxyServer } from 'http-proxy-3'
import { createRemoteJWKSet, jwtVerify } from 'jose'
import { listen } from './listen.ts'

const { UPSTREAM_URL, MILLRACE_AUTH_JWKS_URL, MILLRACE_AUTH_ISSUER, MILLRACE_AUTH_AUDIENCE } = process.env
const keys = createRemoteJWKSet(new URL(MILLRACE_AUTH_JWKS_URL))
const rules = { issuer: MILLRACE_AUTH_ISSUER, audience: MILLRACE_AUTH_AUDIENCE, algorithms: ['ES256'] }

const proxy = createProxyServer({ target: UPSTREAM_URL, agent: new Agent({ keepAlive: true, maxFreeSockets: 1024 }) })
proxy.on('error', (_error, _request, response) => response.destroy())

listen(
  createServer((request, response) => {
    jwtVerify(request.headers.authorization?.slice('Bearer '.length), keys, rules).then(
      () => proxy.web(request, response),
      () => response.writeHead(401).end(),
    )
  }),
)
