import { z } from 'zod'
import type { Logger } from './logger.ts'
import { commaList, httpUrl, type RawSettings } from './settings.ts'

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

const lowerCase = z.string().toLowerCase()

const switchesEnv = z.object({
  OTEL_SDK_DISABLED: z.stringbool('must be true or false').default(false),
  OTEL_TRACES_EXPORTER: lowerCase.pipe(commaList).default(['otlp']),
  OTEL_EXPORTER_OTLP_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: z.string().optional(),
})

const tracingEnv = z.object({
  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: httpUrl.optional(),
  OTEL_TRACES_SAMPLER: lowerCase.default('parentbased_traceidratio'),
  OTEL_TRACES_SAMPLER_ARG: z.coerce.number().min(0).max(1).default(1),
})

/** Which traces are kept. */
export interface Sampling {
  ratio: number
  /** A trace that a client began is kept if the client keeps it. */
  followsParent: boolean
}

/** Undefined unless an endpoint is set. OpenTelemetry is then never loaded, and `span?.child(…)` costs nothing. */
export async function createTracing(name: string, raw: RawSettings, logger: Logger): Promise<Tracing | undefined> {
  const switches = raw.env(switchesEnv)
  if (switches.OTEL_SDK_DISABLED || !switches.OTEL_TRACES_EXPORTER.includes('otlp')) return undefined
  if (!switches.OTEL_EXPORTER_OTLP_ENDPOINT && !switches.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return undefined
  const protocol = `OTEL_EXPORTER_OTLP_${switches.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ? 'TRACES_' : ''}PROTOCOL`
  raw.env(z.object({ [protocol]: z.literal('http/protobuf').optional() }))

  const { OTEL_TRACES_SAMPLER: sampler, OTEL_TRACES_SAMPLER_ARG: share } = raw.env(tracingEnv)
  const ratio = sampler.endsWith('always_off') ? 0 : sampler.endsWith('always_on') ? 1 : share
  const followsParent = !['always_on', 'always_off', 'traceidratio'].includes(sampler)
  const { startOpenTelemetry } = await import('./open-telemetry.ts')
  return startOpenTelemetry(name, { ratio, followsParent }, logger)
}
