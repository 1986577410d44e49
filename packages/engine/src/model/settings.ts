import { createDispatcher, type RawSettings, SettingsError } from '@millrace/service'
import type { Agent, Dispatcher } from 'undici'
import { z } from 'zod'
import { accessShape } from '../access.ts'
import { DEFAULT_CONTEXT_TOKENS, type SomeLimits } from './capacity.ts'
import { type ThinkTagMode, thinkTagsSchema } from './chat/think-tags.ts'
import { dialects } from './dialects.ts'
import { extraBodySchema } from './extra-body.ts'
import type { Model, NamedModel } from './model.ts'
import { type ApiName, apiSchema, type ProviderSettings, providerSchema, resolveProvider } from './provider-settings.ts'

export interface ModelSettings {
  /** The default comes first. With none, the offline model answers. */
  models: ModelEntry[]
  /** Opens a connection pool that honours the proxy variables. */
  connect(options: Agent.Options): Dispatcher
}

export interface ModelEntry {
  listing: Omit<NamedModel, keyof Model | 'provider' | 'capacity' | 'contextTokens'>
  /** What the operator has said that the model takes. */
  declared: SomeLimits
  provider: ProviderSettings
  /** The provider's name for the model. */
  model: string
  api: ApiName
  temperature: number | undefined
  reasoningEffort: string | undefined
  thinkTags: ThinkTagMode | undefined
  extraBody: Record<string, unknown> | undefined
}

/** The name of the provider that the variables describe. */
const ENV_PROVIDER = 'default'

const tokens = z.coerce.number('must be a whole number of tokens').int().positive()
const price = z.number().nonnegative()

const modelSchema = z.strictObject({
  provider: z.string().optional(),
  model: z.string().min(1).optional(),
  api: apiSchema.optional(),
  contextTokens: tokens.optional(),
  maxOutputTokens: tokens.optional(),
  images: z.boolean().optional(),
  tools: z.boolean().optional(),
  prices: z
    .strictObject({ input: price, output: price, cachedInput: price.optional(), cacheWrite: price.optional() })
    .optional(),
  systemPrompt: z.string().optional(),
  temperature: z.number().min(0).max(2).optional(),
  reasoningEffort: z.string().optional(),
  thinkTags: thinkTagsSchema.optional(),
  extraBody: extraBodySchema.optional(),
  fallbacks: z.array(z.string()).optional(),
  ...accessShape,
})

const envSchema = z.object({
  OPENAI_BASE_URL: providerSchema.shape.url,
  OPENAI_API_KEY: providerSchema.shape.apiKey,
  MILLRACE_MODEL: z.string().optional(),
  MILLRACE_MODEL_API: providerSchema.shape.api,
  MILLRACE_MODEL_DIALECT: providerSchema.shape.dialect,
  MILLRACE_MODEL_THINK_TAGS: modelSchema.shape.thinkTags,
  MILLRACE_MODEL_FIRST_TOKEN_SECONDS: providerSchema.shape.firstTokenSeconds,
  MILLRACE_MODEL_STALL_SECONDS: providerSchema.shape.stallSeconds,
  MILLRACE_MODEL_CONTEXT_TOKENS: tokens.optional(),
  MILLRACE_MODEL_MAX_OUTPUT_TOKENS: tokens.optional(),
  MILLRACE_MODEL_IMAGES: z.stringbool('must be true or false').optional(),
  MILLRACE_MODEL_TOOLS: z.stringbool('must be true or false').optional(),
})

type Env = z.output<typeof envSchema>
type ModelInput = z.output<typeof modelSchema>

/** Throws a `SettingsError` that names the first setting that is wrong or missing. */
export function readModelSettings(raw: RawSettings): ModelSettings {
  const env = raw.env(envSchema)
  const providers = readProviders(raw, env)
  const inputs = new Map(Object.entries(raw.section('models', z.record(z.string(), modelSchema).default({}))))
  const defaultName = env.MILLRACE_MODEL
  if (defaultName && !inputs.has(defaultName)) inputs.set(defaultName, modelFromEnv(env, providers, inputs))
  else for (const [name, input] of inputs) inputs.set(name, { ...limitsFrom(env), ...input })
  if (inputs.size === 0 && (providers.size > 0 || env.OPENAI_BASE_URL || env.OPENAI_API_KEY)) {
    const given = providers.size > 0 ? 'providers' : env.OPENAI_BASE_URL ? 'OPENAI_BASE_URL' : 'OPENAI_API_KEY'
    throw new SettingsError(`MILLRACE_MODEL: is required, since ${given} is set and there is no "models" section`)
  }

  const models = [...inputs].map(([name, input]) => {
    const { provider: _, model = name, api, temperature, reasoningEffort, thinkTags, extraBody, ...rest } = input
    const provider = providerOf(`models.${name}`, input.provider, providers, env)
    const { contextTokens, images, tools, fallbacks = [], ...listed } = rest
    const listing = {
      ...listed,
      name,
      fallbacks,
      ...(/sonar|perplexity/i.test(`${name} ${model}`) && { numbersOwnSources: true }),
    }
    const declared = { contextTokens, images: images === false ? 0 : undefined, tools: tools === false ? 0 : undefined }
    checkListing({ contextTokens: contextTokens ?? DEFAULT_CONTEXT_TOKENS, ...listing }, inputs)
    return {
      listing,
      declared,
      provider,
      model,
      api: api ?? provider.api,
      temperature,
      reasoningEffort,
      thinkTags,
      extraBody,
    }
  })
  models.sort((a, b) => Number(b.listing.name === defaultName) - Number(a.listing.name === defaultName))
  return { models, connect: (options) => createDispatcher(raw, options) }
}

/** The provider that another section names. `setting` is that section, for the message if there is none. */
export function findProvider(raw: RawSettings, setting: string, name: string | undefined): ProviderSettings {
  const env = raw.env(envSchema)
  return providerOf(setting, name, readProviders(raw, env), env)
}

function readProviders(raw: RawSettings, env: Env): Map<string, ProviderSettings> {
  const inputs = Object.entries(raw.section('providers', z.record(z.string(), providerSchema).default({})))
  return new Map(
    inputs.map(([name, input]) => {
      const labels = { url: `providers.${name}.url`, apiKey: `providers.${name}.apiKey` }
      return [name, resolveProvider(name, { ...deadlinesFrom(env), ...input }, labels)]
    }),
  )
}

function deadlinesFrom(env: Env): Record<'firstTokenSeconds' | 'stallSeconds', number | undefined> {
  return { firstTokenSeconds: env.MILLRACE_MODEL_FIRST_TOKEN_SECONDS, stallSeconds: env.MILLRACE_MODEL_STALL_SECONDS }
}

/** They describe the variables' own model or, where there is none, each listed model that sets no size itself. */
function limitsFrom(env: Env): ModelInput {
  return {
    contextTokens: env.MILLRACE_MODEL_CONTEXT_TOKENS,
    maxOutputTokens: env.MILLRACE_MODEL_MAX_OUTPUT_TOKENS,
    images: env.MILLRACE_MODEL_IMAGES,
    tools: env.MILLRACE_MODEL_TOOLS,
    thinkTags: env.MILLRACE_MODEL_THINK_TAGS,
  }
}

function modelFromEnv(env: Env, providers: Map<string, unknown>, listed: Map<string, unknown>): ModelInput {
  // Beside a file, a key alone is likely there to be referred to, and a mistyped name must not send questions to OpenAI.
  if (listed.size > 0 && !env.OPENAI_BASE_URL) {
    throw new SettingsError(`MILLRACE_MODEL: must be one of the configured models (${[...listed.keys()].join(', ')})`)
  }
  if (providers.size !== 1 && !env.OPENAI_BASE_URL && !(providers.size === 0 && env.OPENAI_API_KEY)) {
    throw new SettingsError('OPENAI_BASE_URL or OPENAI_API_KEY: one is required, since MILLRACE_MODEL is set')
  }
  const { contextTokens, maxOutputTokens } = limitsFrom(env)
  if ((maxOutputTokens ?? 0) >= (contextTokens ?? DEFAULT_CONTEXT_TOKENS)) {
    throw new SettingsError('MILLRACE_MODEL_MAX_OUTPUT_TOKENS: must be below MILLRACE_MODEL_CONTEXT_TOKENS')
  }
  return { ...(env.OPENAI_BASE_URL && { provider: ENV_PROVIDER }), ...limitsFrom(env) }
}

/** A model that names no provider takes the only one: the file's, or else that of the variables. */
function providerOf(
  setting: string,
  wanted: string | undefined,
  listed: Map<string, ProviderSettings>,
  env: Env,
): ProviderSettings {
  const [only = ENV_PROVIDER, second] = listed.keys()
  const name = wanted ?? (second === undefined ? only : undefined)
  const provider = name === undefined ? undefined : listed.get(name)
  if (provider) return provider
  if (name === ENV_PROVIDER && (env.OPENAI_BASE_URL || env.OPENAI_API_KEY)) return providerFromEnv(env)
  const choices = [...listed.keys()].join(', ') || 'there are none'
  throw new SettingsError(`${setting}.provider: must name one of the providers (${choices})`)
}

function providerFromEnv(env: Env): ProviderSettings {
  const input = {
    url: env.OPENAI_BASE_URL ?? (env.MILLRACE_MODEL_DIALECT ? undefined : new URL(dialects.openai.url)),
    apiKey: env.OPENAI_API_KEY,
    api: env.MILLRACE_MODEL_API,
    dialect: env.MILLRACE_MODEL_DIALECT,
    ...deadlinesFrom(env),
  }
  return resolveProvider(ENV_PROVIDER, input, { url: 'OPENAI_BASE_URL', apiKey: 'OPENAI_API_KEY' })
}

function checkListing(listing: ModelEntry['listing'] & { contextTokens: number }, models: Map<string, unknown>): void {
  const { name, fallbacks, contextTokens, maxOutputTokens = 0 } = listing
  const stray = fallbacks.findIndex((fallback) => fallback === name || !models.has(fallback))
  if (stray !== -1) throw new SettingsError(`models.${name}.fallbacks[${stray}]: must name another of the models`)
  if (maxOutputTokens >= contextTokens) {
    throw new SettingsError(`models.${name}.maxOutputTokens: must be below contextTokens (${contextTokens})`)
  }
}
