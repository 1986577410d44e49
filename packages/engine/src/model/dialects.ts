import type { Feature } from './options.ts'

/** How one kind of server wants its requests. Replies need no such table: every known field is read from all. */
export interface Dialect {
  /** The service's own address. A hosted service needs a key. */
  url?: string
  /** Recognises `host:port` in an address. */
  host?: RegExp
  /** Where the API is, for an address that stops short of it. */
  basePath: string
  /** Recognises the server's other API, whose address people paste by mistake. */
  nativePath?: RegExp
  keyHeader: 'authorization' | 'api-key'
  maxTokensField: 'max_tokens' | 'max_completion_tokens'
  seedField: 'seed' | 'random_seed'
  /** What its Chat Completions API is known to ignore. What a server refuses needs no entry. */
  lacks: readonly Feature[]
  /** The models that it caches prompts for only when asked. */
  cachesOnRequest?: RegExp
  /** Whether to ask for usage with `stream_options`. */
  streamUsage: boolean
  /** The tool-call ids that it accepts. */
  callId: RegExp
  /** One system message first, then user and assistant in turn, as many chat templates demand. */
  alternates: boolean
  /** When tool calls may appear in the history. Where they may not, they are retold as text. */
  toolHistory: 'always' | 'with-tools'
  /** A tool's result can hold images. Where it cannot, they follow in a user's message. */
  resultImages: boolean
  /** Reasoning may open the text, between `<think>` tags. */
  thinkTags: boolean
  /** Every assistant message needs `reasoning_content`, even an empty one. */
  needsReasoning: boolean
  /** The most tools that it takes in a Chat Completions request, where that is known. */
  maxTools?: number
  /** Stands in for the thought signature of a call that another model made. */
  foreignSignature?: string
}

const generic: Dialect = {
  basePath: '/v1',
  keyHeader: 'authorization',
  maxTokensField: 'max_tokens',
  seedField: 'seed',
  lacks: [],
  streamUsage: true,
  callId: /^[\w-]{1,40}$/,
  alternates: true,
  toolHistory: 'always',
  resultImages: false,
  thinkTags: true,
  needsReasoning: false,
}

const openai: Dialect = { ...generic, maxTokensField: 'max_completion_tokens', alternates: false, maxTools: 128 }

export const dialects = {
  generic,
  openai: { ...openai, url: 'https://api.openai.com', host: /(^|\.)api\.openai\.com$/, thinkTags: false },
  azure: {
    ...openai,
    host: /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/,
    basePath: '/openai/v1',
    keyHeader: 'api-key',
  },
  vllm: { ...generic },
  llamacpp: { ...generic },
  ollama: {
    ...generic,
    host: /^ollama\.com$|:11434$/,
    nativePath: /^\/api(\/|$)/,
    lacks: ['forcedTool', 'singleCall'],
  },
  gemini: {
    ...generic,
    url: 'https://generativelanguage.googleapis.com',
    host: /^generativelanguage\.googleapis\.com$/,
    basePath: '/v1beta/openai',
    toolHistory: 'with-tools',
    thinkTags: false,
    foreignSignature: 'skip_thought_signature_validator',
  },
  anthropic: {
    ...generic,
    url: 'https://api.anthropic.com',
    host: /^api\.anthropic\.com$/,
    lacks: ['jsonMode', 'responseSchema', 'seed', 'presencePenalty', 'frequencyPenalty', 'reasoningEffort'],
    thinkTags: false,
    toolHistory: 'with-tools',
  },
  groq: { ...openai, url: 'https://api.groq.com', host: /^api\.groq\.com$/, basePath: '/openai/v1' },
  deepseek: {
    ...generic,
    url: 'https://api.deepseek.com',
    host: /^api\.deepseek\.com$/,
    needsReasoning: true,
    lacks: ['responseSchema', 'singleCall', 'seed'],
  },
  openrouter: {
    ...generic,
    url: 'https://openrouter.ai',
    host: /(^|\.)openrouter\.ai$/,
    basePath: '/api/v1',
    cachesOnRequest: /claude/i,
    toolHistory: 'with-tools',
  },
  mistral: {
    ...generic,
    url: 'https://api.mistral.ai',
    host: /\.mistral\.ai$/,
    seedField: 'random_seed',
    streamUsage: false,
    callId: /^[A-Za-z0-9]{9}$/,
  },
  xai: { ...generic, url: 'https://api.x.ai', host: /(^|\.)api\.x\.ai$/, alternates: false },
} satisfies Record<string, Dialect>

export type DialectName = keyof typeof dialects

export const dialectNames = Object.keys(dialects) as DialectName[]

export function dialectAt({ host }: URL): DialectName {
  return dialectNames.find((name) => (dialects[name] as Dialect).host?.test(host)) ?? 'generic'
}
