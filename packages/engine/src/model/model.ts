import type { Attachment } from '@millrace/protocol'
import type { Access } from '../access.ts'
import type { Source } from '../source.ts'
import type { Capacity } from './capacity.ts'
import type { HiddenReasoning } from './hidden-reasoning.ts'
import type { ModelOptions, OptionName } from './options.ts'

export interface Model {
  /**
   * Makes one request, with no retry, and pushes its output into `sink` as it comes. Resolves only for a complete
   * reply. Rejects with a `ModelError`, or with `signal.reason` after an abort. Once settled, it leaves `sink` alone.
   */
  call(request: ModelRequest, sink: ModelSink, signal: AbortSignal): Promise<ModelReply>
  /** Those of these options that the provider cannot honour. A call that holds one is rejected. */
  cannotHonour(options: ModelOptions): OptionName[]
  hiddenReasoning?: HiddenReasoning
}

/** A model as an operator set it up, under the name that callers ask for. */
export interface NamedModel extends Model, Access {
  name: string
  /** Models of one provider share its failures, and may be sent its state. */
  provider: string
  capacity: Capacity
  /** The context window, as far as `capacity` knows it now. */
  readonly contextTokens: number
  /** Absent leaves the limit to the provider. */
  maxOutputTokens?: number | undefined
  /** The provider refuses a request with more tools than this. */
  maxTools?: number | undefined
  prices?: Prices | undefined
  systemPrompt?: string | undefined
  /** Its text marks web sources that it has found itself, and counts them from 1. */
  numbersOwnSources?: boolean
  /** The names of the models that take over when this one fails. */
  fallbacks: string[]
  /** Whether its server can go on with an unfinished message by itself, with no instruction to the model. */
  canContinue?(): Promise<boolean>
}

/** For a million tokens, in the operator's currency. */
export interface Prices {
  input: number
  output: number
  cachedInput?: number | undefined
  cacheWrite?: number | undefined
}

export interface ModelRequest extends ModelOptions {
  /** Every call has its result, and no message is empty. Neighbours may share a role. */
  messages: Message[]
  tools: ToolSpec[]
  maxOutputTokens?: number | undefined
  sampling?: Sampling | undefined
  /** The last message is the assistant's, to be continued. The reply's first delta repeats it. See `canContinue`. */
  continues?: boolean | undefined
}

export interface Sampling {
  temperature?: number | undefined
  topP?: number | undefined
}

export type Message =
  | {
      role: 'system'
      text: string
      /** The length of the prefix that other callers' prompts have too, which a provider can cache. */
      sharedLength?: number
    }
  /** Admission turns the `attachments` of a history that a client brings into text and images. No model sees them. */
  | { role: 'user'; text: string; images?: Image[]; attachments?: Attachment[] }
  | {
      role: 'assistant'
      text: string
      reasoning?: string
      calls?: ToolCall[]
      providerState?: ProviderState | undefined
    }
  | { role: 'tool'; callId: string; name: string; text: string; images?: Image[] | undefined }

export interface Image {
  mediaType: string
  base64: string
}

export interface ToolSpec {
  name: string
  description: string
  /** A JSON Schema for an object. */
  parameters: Record<string, unknown>
}

export interface ToolCall {
  /** As the provider gave it, so it may repeat in a later reply. Unique within one reply. */
  id: string
  name: string
  /** As the model wrote them: perhaps empty, perhaps not JSON. */
  arguments: string
}

/** What a provider needs sent back with its own message. It is stored, and never shown to clients or other providers. */
export interface ProviderState {
  provider: string
  data: unknown
}

/** Called once for each token, so it takes plain values and returns nothing to wait for. */
export interface ModelSink {
  text(delta: string): void
  reasoning(delta: string): void
  /** Part of a tool call has come, with this piece of its arguments, if any. Whole calls are in the reply. */
  calling(delta: string): void
  source(source: Source): void
  /** The call's totals so far. The last report stands. */
  usage(usage: TokenCounts): void
}

export interface TokenCounts {
  inputTokens: number
  outputTokens: number
  reasoningTokens?: number | undefined
  /** The parts of `inputTokens` that were read from the provider's cache, and written to it. */
  cachedTokens?: number | undefined
  cacheWriteTokens?: number | undefined
  /** Output that is billed on top of `outputTokens`: xAI and Gemini leave reasoning out of that count. */
  extraOutputTokens?: number | undefined
}

export interface ModelReply {
  finish: 'stop' | 'length' | 'filtered'
  /** Empty unless `finish` is `stop`. */
  calls: ToolCall[]
  providerState?: ProviderState | undefined
}
