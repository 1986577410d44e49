import type { ThinkTagMode } from '../chat/think-tags.ts'
import type { Dialect } from '../dialects.ts'
import type { ModelRequest, ModelSink } from '../model.ts'
import type { Echoes } from './echoes.ts'
import type { ReplyReader } from './reply-reader.ts'

/** The model that a request is for. */
export interface Target {
  /** The provider's name for it. */
  model: string
  dialect: Dialect
  echoes: Echoes
  reasoningEffort?: string | undefined
  thinkTags: ThinkTagMode
  /** The parameters that this model has said it does not take. */
  unsupported: ReadonlySet<string>
}

/** One of OpenAI's two streaming APIs. */
export interface Api {
  path: string
  /** `request` already has a history that suits the target. Images keep their order. */
  body(request: ModelRequest, target: Target): object
  Reader: new (sink: ModelSink, target: Target) => ReplyReader
}
