/** What a client may ask of a model call, beyond its prompt and its sampling. */
export interface ModelOptions {
  /** JSON that follows a schema, or with `'json'` any JSON object. Providers do not promise it, so check the result. */
  responseFormat?: ResponseSchema | 'json' | undefined
  /** Counts only in a request that offers tools. */
  toolChoice?: 'auto' | 'none' | 'required' | { name: string } | undefined
  parallelToolCalls?: boolean | undefined
  stop?: string[] | undefined
  seed?: number | undefined
  presencePenalty?: number | undefined
  frequencyPenalty?: number | undefined
  /** In place of the model's own setting. */
  reasoningEffort?: string | undefined
}

export interface ResponseSchema {
  name: string
  schema: Record<string, unknown>
  description?: string | undefined
  /** OpenAI's strict mode, which enforces the schema but takes only some schemas. */
  strict?: boolean | undefined
}

export type OptionName = keyof ModelOptions

/** For each thing that a provider may be unable to do: the option that asks for it, and by which values. */
const features = {
  jsonMode: ['responseFormat', ({ responseFormat }) => responseFormat === 'json'],
  responseSchema: ['responseFormat', ({ responseFormat }) => typeof responseFormat === 'object'],
  forcedTool: ['toolChoice', ({ toolChoice }) => toolChoice === 'required' || typeof toolChoice === 'object'],
  singleCall: ['parallelToolCalls', ({ parallelToolCalls }) => parallelToolCalls === false],
  stop: ['stop', ({ stop }) => Boolean(stop?.length)],
  seed: ['seed', ({ seed }) => seed !== undefined],
  presencePenalty: ['presencePenalty', ({ presencePenalty }) => Boolean(presencePenalty)],
  frequencyPenalty: ['frequencyPenalty', ({ frequencyPenalty }) => Boolean(frequencyPenalty)],
  reasoningEffort: ['reasoningEffort', ({ reasoningEffort }) => reasoningEffort !== undefined],
} satisfies Record<string, [OptionName, (options: ModelOptions) => boolean]>

export type Feature = keyof typeof features

export const allFeatures = Object.keys(features) as Feature[]

/**
 * The options that ask for one of the `lacking` features. A default value, such as a penalty of 0, asks for nothing.
 *
 * @example
 * optionsNeeding(['seed', 'stop'], { seed: 7, stop: [] }) // ['seed']
 */
export function optionsNeeding(lacking: readonly Feature[], options: ModelOptions): OptionName[] {
  return lacking.filter((feature) => features[feature][1](options)).map((feature) => features[feature][0])
}
