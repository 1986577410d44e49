import { Counter, Gauge, Registry } from 'prom-client'

/** A program's Prometheus registry, with the metrics that both programs have. */
export interface Metrics {
  registry: Registry
  /** The program raises and lowers this itself. */
  openStreams: Gauge
  /** Counted by the app, for each `Problem` that a handler throws. */
  refusals: Counter<'code'>
}

export function createMetrics(): Metrics {
  const registry = new Registry()
  const registers = [registry]
  return {
    registry,
    openStreams: new Gauge({ name: 'millrace_open_streams', help: 'Replies that are being streamed', registers }),
    refusals: new Counter({
      name: 'millrace_refusals_total',
      help: 'Requests that were answered with a problem',
      labelNames: ['code'],
      registers,
    }),
  }
}
