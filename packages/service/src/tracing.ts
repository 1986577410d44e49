import { z } from 'zod'
import type { Logger } from './logger.ts'
import { httpUrl, type RawSettings } from './settings.ts'

/** Names, ids and counts. Never a token, a key or any part of a conversation. */
export type SpanAttributes = Record<string, string | number | boolean | undefined>

export interface Span {
  /** The W3C header that makes a request to another service part of this trace. */
  readonly traceparent: string
  child(name: string, attributes?: SpanAttributes): Span
  /** An `errorCode` marks the span as failed. */
  end(attributes?: SpanAttributes, errorCode?: string): void
}

export interface Tracing {
  /** A span for a request that has arrived, in its sender's trace if it names one. */
  startRequest(method: string, headers: object): Span
  /** A span for work that outlives its request, and perhaps the process that received it. */
  start(name: string, attributes: SpanAttributes, traceparent: string | undefined): Span
  /** Sends the spans that are waiting. */
  close(): Promise<void>
}

const tracingEnv = z.object({
  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: z.literal('http/protobuf').optional(),
  OTEL_TRACES_SAMPLER_ARG: z.coerce.number().min(0).max(1).default(1),
  OTEL_SERVICE_NAME: z.string().optional(),
})

/** Undefined unless an endpoint is set. OpenTelemetry is then never loaded, and `span?.child(…)` costs nothing. */
export async function createTracing(name: string, raw: RawSettings, logger: Logger): Promise<Tracing | undefined> {
  const endpoints = raw.env(
    tracingEnv.pick({ OTEL_EXPORTER_OTLP_ENDPOINT: true, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: true }),
  )
  if (Object.keys(endpoints).length === 0) return undefined
  const env = raw.env(tracingEnv)
  const { startOpenTelemetry } = await import('./open-telemetry.ts')
  return startOpenTelemetry(env.OTEL_SERVICE_NAME ?? name, env.OTEL_TRACES_SAMPLER_ARG, logger)
}
