import { SettingsError } from '@millrace/service'
import { describe, expect, test } from 'vitest'
import { dialects } from '../../packages/engine/src/model/dialects.ts'
import { modelsFrom, settingsFrom } from './support.ts'

const env = { OPENAI_API_KEY: 'key', MILLRACE_MODEL: 'm' }
const azure = 'https://acme.openai.azure.com/openai'
const gemini = 'https://generativelanguage.googleapis.com/v1beta'

describe('an address as people paste it', () => {
  test.for([
    [undefined, 'https://api.openai.com/v1', 'openai', 'responses'],
    ['https://eu.api.openai.com/', 'https://eu.api.openai.com/v1', 'openai', 'responses'],
    ['https://api.openai.com/v1/chat/completions', 'https://api.openai.com/v1', 'openai', 'chat'],
    ['https://acme.openai.azure.com/', `${azure}/v1`, 'azure', 'responses'],
    [`${azure}/deployments/d`, `${azure}/deployments/d`, 'azure', 'chat'],
    [`${azure}/deployments/d/chat/completions?api-version=1`, `${azure}/deployments/d?api-version=1`, 'azure', 'chat'],
    [`${azure}/responses?api-version=1`, `${azure}?api-version=1`, 'azure', 'responses'],
    [gemini, `${gemini}/openai`, 'gemini', 'chat'],
    ['https://api.anthropic.com/v1/messages', 'https://api.anthropic.com/v1', 'anthropic', 'messages'],
    ['https://api.anthropic.com/v1/', 'https://api.anthropic.com/v1', 'anthropic', 'messages'],
    ['https://api.anthropic.com/v1/chat/completions', 'https://api.anthropic.com/v1', 'anthropic', 'chat'],
    ['https://api.groq.com', 'https://api.groq.com/openai/v1', 'groq', 'chat'],
    ['https://api.deepseek.com', 'https://api.deepseek.com/v1', 'deepseek', 'chat'],
    ['https://openrouter.ai/api', 'https://openrouter.ai/api/v1', 'openrouter', 'chat'],
    [' HTTPS://API.MISTRAL.AI/v1// ', 'https://api.mistral.ai/v1', 'mistral', 'chat'],
    ['https://api.x.ai/v1', 'https://api.x.ai/v1', 'xai', 'chat'],
    ['http://localhost:11434/api/chat', 'http://localhost:11434/v1', 'ollama', 'chat'],
    ['http://gpu:8000', 'http://gpu:8000/v1', 'generic', 'chat'],
    ['http://gpu:8000/v1/models#top', 'http://gpu:8000/v1', 'generic', 'chat'],
    ['http://gpu:8000/chat/completions', 'http://gpu:8000', 'generic', 'chat'],
    ['http://webui:3000/api', 'http://webui:3000/api', 'generic', 'chat'],
    ['https://api.openai.com.example/v1', 'https://api.openai.com.example/v1', 'generic', 'chat'],
  ])('%s is %s, speaking %s %s', ([address, baseUrl, dialect, api]) => {
    const [model] = settingsFrom({ ...env, OPENAI_BASE_URL: address }).models
    expect([model.provider.baseUrl, model.provider.dialect, model.api]).toEqual([baseUrl, dialects[dialect], api])
  })
})

describe('the config file', () => {
  const yaml = `
providers:
  groq: { apiKey: "\${GROQ_KEY}" }
  local: { url: "http://gpu:8000", dialect: vllm, stallSeconds: 5 }
models:
  fast: { provider: groq, model: llama, fallbacks: [private], prices: { input: 1, output: 2 } }
  private: { provider: local, contextTokens: 8000, maxOutputTokens: 500, systemPrompt: Be brief, tenants: [acme] }`

  test('lists models in order, the default first', () => {
    expect(modelsFrom({ GROQ_KEY: 'key' }, yaml)).toMatchObject([
      { name: 'fast', provider: 'groq', contextTokens: 128_000, fallbacks: ['private'], prices: { input: 1 } },
      { name: 'private', contextTokens: 8000, maxOutputTokens: 500, systemPrompt: 'Be brief', tenants: ['acme'] },
    ])
    expect(modelsFrom({ GROQ_KEY: 'key', MILLRACE_MODEL: 'private' }, yaml)[0].name).toBe('private')
  })

  test('knows a service by its name, and takes deadlines from the variables unless it has its own', () => {
    const { models } = settingsFrom({ GROQ_KEY: 'key', MILLRACE_MODEL_STALL_SECONDS: '0.5' }, yaml)
    expect(models.map(({ provider }) => [provider.baseUrl, provider.stallMs])).toEqual([
      ['https://api.groq.com/openai/v1', 500],
      ['http://gpu:8000/v1', 5000],
    ])
  })

  test("describes models of the variables' provider", () => {
    const { models } = settingsFrom({ ...env, OPENAI_BASE_URL: 'http://gpu' }, 'models: { big: { model: m-70b } }')
    expect(models.map(({ model, provider }) => `${model} ${provider.baseUrl}`)).toEqual([
      'm http://gpu/v1',
      'm-70b http://gpu/v1',
    ])
  })
})

test('with no provider there is only the offline model', () => {
  expect(modelsFrom({ OPENAI_API_KEY: ' ' }).map(({ name }) => name)).toEqual(['offline'])
})

const gpu = 'providers: { gpu: { url: "http://gpu" } }\n'

test.for([
  [{ OPENAI_API_KEY: 'key' }, undefined, 'MILLRACE_MODEL: is required, since OPENAI_API_KEY is set'],
  [{ OPENAI_BASE_URL: 'http://gpu' }, undefined, 'MILLRACE_MODEL: is required, since OPENAI_BASE_URL is set'],
  [{ MILLRACE_MODEL: 'm' }, undefined, 'OPENAI_BASE_URL or OPENAI_API_KEY: one is required'],
  [{ MILLRACE_MODEL: 'm', OPENAI_BASE_URL: 'https://api.x.ai' }, undefined, 'OPENAI_API_KEY: is required for api.x.ai'],
  [{ ...env, OPENAI_BASE_URL: 'localhost:11434' }, undefined, 'OPENAI_BASE_URL: must be an address that starts with'],
  [{ ...env, OPENAI_BASE_URL: 'gpu/v1' }, undefined, 'OPENAI_BASE_URL: must be an address that starts with'],
  [{ ...env, OPENAI_BASE_URL: 'http://me:secret@gpu' }, undefined, 'OPENAI_BASE_URL: must not hold a user name'],
  [{ ...env, OPENAI_API_KEY: 'secret…' }, undefined, 'OPENAI_API_KEY: must be one line of plain ASCII'],
  [{ ...env, MILLRACE_MODEL_API: 'soap' }, undefined, 'MILLRACE_MODEL_API: '],
  [{ ...env, MILLRACE_MODEL_STALL_SECONDS: '30s' }, undefined, 'MILLRACE_MODEL_STALL_SECONDS: must be a number'],
  [
    { ...env, MILLRACE_MODEL_MAX_OUTPUT_TOKENS: '200000' },
    undefined,
    'MILLRACE_MODEL_MAX_OUTPUT_TOKENS: must be below',
  ],
  [{}, `${gpu}models: { m: { extraBody: { n: 4 } } }`, 'models.m.extraBody.n: must be 1'],
  [{ ...env, MILLRACE_MODEL_DIALECT: 'perplexity' }, undefined, 'MILLRACE_MODEL_DIALECT: '],
  [{}, gpu, 'MILLRACE_MODEL: is required, since providers is set'],
  [{}, 'providers: { gpu: { apiKey: secret } }', 'providers.gpu.url: is required'],
  [{}, 'providers: { gpu: { baseUrl: "http://gpu" } }', 'providers.gpu.baseUrl: unknown field'],
  [{}, 'models: { m: {} }', 'models.m.provider: must name one of the providers (there are none)'],
  [{}, `${gpu}models: { m: { provider: cpu } }`, 'models.m.provider: must name one of the providers (gpu)'],
  [{}, `${gpu}models: { m: { fallbacks: [n] } }`, 'models.m.fallbacks[0]: must name another of the models'],
  [{}, `${gpu}models: { m: { contextTokens: 9, maxOutputTokens: 9 } }`, 'models.m.maxOutputTokens: must be below'],
  [env, `${gpu}models: { n: {} }`, 'MILLRACE_MODEL: must be one of the configured models (n)'],
])('%j with %j is refused: %s', ([variables, yaml, message]) => {
  const read = () => settingsFrom(variables, yaml)
  expect(read).toThrow(SettingsError)
  expect(read).toThrow(message)
  expect(read).not.toThrow('secret')
})
