import {
  type Context,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanKind,
  type SpanOptions,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api'
import { setGlobalErrorHandler, W3CTraceContextPropagator } from '@opentelemetry/core'
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto'
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources'
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace'
import type { Logger } from './logger.ts'
import type { Sampling, Span, Tracing } from './tracing.ts'

/** Short, so that a collector which is down cannot hold up a shutdown. */
const exportTimeoutMs = 2000

/** Parents are passed by hand: a context manager would slow every promise in the process. */
export function startOpenTelemetry(defaultName: string, sampling: Sampling, logger: Logger): Tracing {
  const warn = (err: unknown): void => logger.warn({ err }, 'cannot export traces')
  setGlobalErrorHandler(warn)
  const exporter = new OTLPTraceExporter({ timeoutMillis: exportTimeoutMs })
  const sampler = new TraceIdRatioBasedSampler(sampling.ratio)
  const provider = new TracerProvider({
    // The detector reads OTEL_SERVICE_NAME and OTEL_RESOURCE_ATTRIBUTES.
    resource: resourceFromAttributes({ 'service.name': defaultName }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    sampler: sampling.followsParent ? new ParentBasedSampler({ root: sampler }) : sampler,
    spanProcessors: [new BatchSpanProcessor({ exporter })],
  })
  const tracer = provider.getTracer('millrace')
  const propagator = new W3CTraceContextPropagator()
  const contextOf = (headers: object): Context => propagator.extract(ROOT_CONTEXT, headers, defaultTextMapGetter)

  function start(name: string, options: SpanOptions, parent: Context): Span {
    const span = tracer.startSpan(name, options, parent)
    const { traceId, spanId, traceFlags } = span.spanContext()
    return {
      traceparent: `00-${traceId}-${spanId}-0${traceFlags & 1}`,
      child: (name, attributes) => start(name, { attributes }, trace.setSpan(ROOT_CONTEXT, span)),
      end(attributes = {}, errorCode) {
        if (errorCode) span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', errorCode)
        span.setAttributes(attributes).end()
      },
    }
  }

  return {
    startRequest: (method, headers) => start(method, { kind: SpanKind.SERVER }, contextOf(headers)),
    start: (name, attributes, traceparent) => start(name, { attributes }, contextOf({ traceparent })),
    close: () => provider.shutdown().catch(warn),
  }
}
