import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import { type AddressInfo, isIPv6, type Server, type Socket } from 'node:net'
import { Server as TlsServer } from 'node:tls'
import { getRequestListener } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { Hono } from 'hono'
import { collectDefaultMetrics } from 'prom-client'
import { z } from 'zod'
import type { ServiceEnv } from './app.ts'
import { lingerAfterEarlyReply } from './linger.ts'
import type { Logger } from './logger.ts'
import type { Metrics } from './metrics.ts'
import { Problem, problemResponse } from './problem.ts'
import { aFewATurn, oneAtATime } from './request-order.ts'
import type { RawSettings } from './settings.ts'
import { SettingsError } from './settings-error.ts'

/** A server that speaks HTTP/1.1, and perhaps HTTP/2. */
export type HttpServer = Server & { closeIdleConnections(): void }

export interface ListenOptions {
  defaultPort: number
  logger: Logger
  metrics: Metrics
  /** By default, plain HTTP/1.1 with `serverLimits`. */
  createServer?: (listener: RequestListener) => HttpServer
}

export interface Listener {
  url: string
  metricsUrl: string | undefined
  /** Stops accepting connections at once, gives open replies `graceMs` to end, and aborts the rest. */
  close(graceMs?: number): Promise<void>
}

export const serverLimits = {
  // Idle connections outlast a load balancer's usual 60 s, so that it never reuses one which is being closed.
  keepAliveTimeout: 75_000,
  headersTimeout: 30_000,
  requestTimeout: 300_000,
  // A token that lists many groups, with the cookies of a company's domain, passes Node's own 16 KiB.
  maxHeaderSize: 64 * 1024,
}

const port = z
  .string()
  .refine((text) => /^\d+$/.test(text) && Number(text) < 65536, 'must be a port number from 0 to 65535')
  .transform(Number)

export const listenEnv = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: port.optional(),
  MILLRACE_METRICS_HOST: z.string().optional(),
  MILLRACE_METRICS_PORT: port.optional(),
})

export async function listen(app: Hono<ServiceEnv>, raw: RawSettings, options: ListenOptions): Promise<Listener> {
  const env = raw.env(listenEnv)
  const listener = oneAtATime(aFewATurn(toRequestListener(app)))
  const server = options.createServer?.(listener) ?? createServer(serverLimits, listener)
  const main = await bind(server, env.HOST, env.PORT ?? options.defaultPort, 'HOST, PORT')
  let metrics: Bound | undefined
  if (env.MILLRACE_METRICS_PORT !== undefined) {
    const host = env.MILLRACE_METRICS_HOST ?? env.HOST
    metrics = await bind(createMetricsServer(options.metrics), host, env.MILLRACE_METRICS_PORT, 'MILLRACE_METRICS_PORT')
  }
  const addresses = { url: main.url, metricsUrl: metrics && `${metrics.url}/metrics` }
  server.on('error', (err) => options.logger.error({ err }, 'cannot accept a connection'))
  options.logger.child({}, { level: 'info' }).info(addresses, 'listening')
  return {
    ...addresses,
    async close(graceMs = 0) {
      await main.close(graceMs)
      await metrics?.close(0)
    },
  }
}

function toRequestListener(app: Hono<ServiceEnv>): RequestListener {
  // Hono copies the reply to a HEAD, and the adapter would try to send a copy of RESPONSE_ALREADY_SENT.
  const restoreMarker = (response: Response): Response =>
    response.headers.has('x-hono-already-sent') ? RESPONSE_ALREADY_SENT : response
  const listener = getRequestListener(
    (request, env) => {
      const response = app.fetch(request, env)
      return request.method === 'HEAD' ? Promise.resolve(response).then(restoreMarker) : response
    },
    {
      hostname: 'localhost',
      // Only what the adapter cannot make a URL of comes here: the app catches everything else.
      errorHandler: () =>
        problemResponse(new Problem(400, 'invalid_path', 'The path or the Host header is malformed.')),
    },
  )
  return (request, response) => {
    lingerAfterEarlyReply(request, response)
    listener(request, response)
  }
}

function createMetricsServer({ registry }: Metrics): HttpServer {
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 50 })
  return createServer((_, response) => {
    registry.metrics().then(
      (text) => response.writeHead(200, { 'Content-Type': registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    )
  })
}

type Bound = Pick<Listener, 'url' | 'close'>

async function bind(server: HttpServer, host: string, port: number, setting: string): Promise<Bound> {
  const sockets = new Set<Socket>()
  function forget(this: Socket): void {
    sockets.delete(this)
  }
  server.on('connection', (socket) => sockets.add(socket.on('close', forget)))
  await once(server.listen({ host, port, backlog: 4096 }), 'listening').catch(({ code }) => {
    const cause = code === 'EADDRINUSE' ? 'it is in use' : code
    throw new SettingsError(`${setting}: cannot listen on port ${port} of ${host} (${cause})`)
  })
  const scheme = server instanceof TlsServer ? 'https' : 'http'
  return {
    url: `${scheme}://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(graceMs) {
      const closed = new Promise((resolve) => server.close(resolve))
      const sweep = setInterval(() => {
        server.closeIdleConnections()
        for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
      }, 50)
      const deadline = setTimeout(() => {
        server.closeIdleConnections()
        // To an HTTP/1.0 client, a plain close would look like the end of its reply.
        for (const socket of sockets) scheme === 'http' ? socket.resetAndDestroy() : socket.destroy()
      }, graceMs)
      await closed
      clearInterval(sweep)
      clearTimeout(deadline)
    },
  }
}
