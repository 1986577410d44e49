import type { Logger, Tracing } from '@millrace/service'
import { Counter, Gauge, Histogram, type Registry } from 'prom-client'

export interface Telemetry {
  logger: Logger
  metrics: AnswerMetrics
  tracing: Tracing | undefined
}

export interface AnswerMetrics {
  running: Gauge
  firstToken: Histogram
  tokens: Counter
  endings: Counter
  pickUps: Counter
  toolCalls: Counter
}

export function createAnswerMetrics(registry: Registry): AnswerMetrics {
  const registers = [registry]
  const counter = (name: string, help: string, label: string): Counter =>
    new Counter({ name: `millrace_${name}_total`, help, labelNames: [label], registers })
  return {
    running: new Gauge({ name: 'millrace_running_answers', help: 'Answers that this instance writes', registers }),
    firstToken: new Histogram({
      name: 'millrace_first_token_seconds',
      help: "From storing a question to its answer's first text or reasoning",
      buckets: [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60],
      registers,
    }),
    tokens: counter('tokens', 'Tokens of ended answers', 'direction'),
    endings: counter('endings', 'Ended answers, by the reason of done or the code of error', 'code'),
    pickUps: counter('pickups', 'Answers that were picked up', 'cause'),
    toolCalls: counter('tool_calls', 'Tool calls, by their last status', 'status'),
  }
}
