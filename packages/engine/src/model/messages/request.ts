import type {
  BetaBase64ImageSource,
  BetaContentBlockParam,
  BetaImageBlockParam,
  BetaOutputConfig,
  BetaRedactedThinkingBlockParam,
  BetaTextBlockParam,
  BetaThinkingBlockParam,
  BetaThinkingConfigParam,
  BetaToolChoice,
  MessageCreateParamsStreaming,
} from '@anthropic-ai/sdk/resources/beta/messages/messages'
import { parseExactJson } from '@millrace/protocol'
import type { Image, Message, ModelRequest, ToolCall } from '../model.ts'
import type { Target } from '../wire/adapter.ts'
import { IMAGE_MARK } from '../wire/endpoint.ts'
import { CONVERSATION_START } from '../wire/history.ts'
import { outputSchema, toolSchema } from './schemas.ts'

/** A reply's blocks in their order. Text and calls are in the message itself, so only their places are kept. */
export interface MessagesState {
  blocks: (
    | BetaThinkingBlockParam
    | BetaRedactedThinkingBlockParam
    | { type: 'text'; length: number }
    | { type: 'tool_use' }
  )[]
}

interface Turn {
  role: 'user' | 'assistant'
  content: BetaContentBlockParam[]
}

const API_VERSION = '2026-10-21'
const BINDING_BETA = 'thinking-binding-controls-2026-08-01'
/** The API demands a limit, and every model from Claude 4 on takes this one. */
const DEFAULT_MAX_TOKENS = 32_000
const CACHED = { cache_control: { type: 'ephemeral' } } as const
const LEAST_THINKING_BUDGET = 1024
const THINKING_BUDGETS = new Map([
  ['minimal', LEAST_THINKING_BUDGET],
  ['low', 2048],
  ['medium', 8192],
])
const HIGH_THINKING_BUDGET = 16_384

/** The first versions of Claude that set their own thinking budget, think unasked, and sign the whole prompt. */
const SINCE = { adaptiveThinking: 4.6, defaultThinking: 5, boundSignatures: 5.1 }

/** As in `claude-opus-4-5-20251101` or `claude-3-7-sonnet`. Any other name is taken for a model of adaptive thinking. */
function versionOf(model: string): number {
  const [, major, minor = 0] = /claude-(?:[a-z]+-)?(\d)(?:[-.](\d)(?!\d))?/.exec(model) ?? []
  return major ? Number(`${major}.${minor}`) : SINCE.adaptiveThinking
}

export function messagesHeaders(model: string, apiKey: string | undefined): Record<string, string> {
  return {
    'anthropic-version': API_VERSION,
    ...(versionOf(model) >= SINCE.boundSignatures && { 'anthropic-beta': BINDING_BETA }),
    // Beside the bearer token, since gateways read one or the other.
    ...(apiKey && { 'x-api-key': apiKey }),
  }
}

/** This version of the API has no `temperature` or `top_p`. */
export function messagesBody(request: ModelRequest, target: Target): MessageCreateParamsStreaming {
  const { tools, responseFormat, reasoningEffort, maxOutputTokens = DEFAULT_MAX_TOKENS } = request
  const system = request.messages.flatMap(systemBlocks)
  const turns = turnsOf(request.messages, target)
  const thinking = thinkingOf(request, turns, versionOf(target.model), maxOutputTokens)
  const effort = thinking?.type === 'adaptive' && (reasoningEffort === 'minimal' ? 'low' : reasoningEffort)
  const config: BetaOutputConfig = {
    ...(effort && { effort: effort as NonNullable<BetaOutputConfig['effort']> }),
    ...(typeof responseFormat === 'object' && {
      format: { type: 'json_schema', schema: outputSchema(responseFormat.schema) },
    }),
  }
  // The API takes four cache marks. This one follows the conversation; the others end parts that sessions share.
  return {
    ...CACHED,
    model: target.model,
    max_tokens: maxOutputTokens,
    stream: true,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }, index) => ({
        name,
        description,
        input_schema: toolSchema(parameters),
        // Otherwise a long argument comes all at once, after a silence that looks like a stall.
        eager_input_streaming: true,
        ...(index === tools.length - 1 && CACHED),
      })),
      tool_choice: toolChoiceOf(request),
    }),
    ...(system.length > 0 && {
      system: system.map((block, index) =>
        index === 0 || index === system.length - 1 ? { ...block, ...CACHED } : block,
      ),
    }),
    messages: turns,
    ...(thinking && { thinking }),
    ...(Object.keys(config).length > 0 && { output_config: config }),
    ...(request.stop?.length && { stop_sequences: request.stop }),
  }
}

/** What callers share is a block of its own, since only whole blocks are cached. */
function systemBlocks(message: Message): ReturnType<typeof textBlocks> {
  if (message.role !== 'system') return []
  const { text, sharedLength = 0 } = message
  return [text.slice(0, sharedLength), text.slice(sharedLength)].flatMap(textBlocks)
}

function toolChoiceOf({ toolChoice = 'auto', parallelToolCalls }: ModelRequest): BetaToolChoice {
  if (toolChoice === 'none') return { type: 'none' }
  const single = parallelToolCalls === false && { disable_parallel_tool_use: true }
  if (typeof toolChoice === 'object') return { type: 'tool', name: toolChoice.name, ...single }
  return { type: toolChoice === 'required' ? 'any' : 'auto', ...single }
}

function thinkingOf(
  request: ModelRequest,
  turns: Turn[],
  version: number,
  maxTokens: number,
): BetaThinkingConfigParam | undefined {
  const { reasoningEffort: effort, toolChoice } = request
  if (effort === 'none') return { type: 'disabled' }
  if (effort === undefined && version < SINCE.defaultThinking) return undefined
  if (version >= SINCE.adaptiveThinking) {
    // Trimming the history, or a change of tools or date, would otherwise void the request with the signatures.
    const binding = version >= SINCE.boundSignatures && {
      block_binding: { prefix_mismatch_behavior: 'drop_block' } as const,
    }
    return { type: 'adaptive', display: 'summarized', ...binding }
  }
  const budget = Math.min(THINKING_BUDGETS.get(effort ?? '') ?? HIGH_THINKING_BUDGET, Math.floor(maxTokens * 0.75))
  const isForced = toolChoice === 'required' || typeof toolChoice === 'object'
  if (budget >= LEAST_THINKING_BUDGET && !isForced && !isInUnthoughtLoop(turns))
    return { type: 'enabled', budget_tokens: budget }
  for (const turn of turns) turn.content = turn.content.filter((block) => !isThinking(block))
  return undefined
}

/** With a fixed budget, thinking cannot start inside a tool loop that began without it, as another model's does. */
function isInUnthoughtLoop(turns: Turn[]): boolean {
  const question = turns.findLastIndex(({ role, content }) => role === 'user' && content[0]?.type !== 'tool_result')
  const opening = turns[question + 1]?.content[0]
  return opening !== undefined && !isThinking(opening)
}

function isThinking({ type }: { type: string }): boolean {
  return type === 'thinking' || type === 'redacted_thinking'
}

function turnsOf(messages: Message[], target: Target): Turn[] {
  const turns: Turn[] = []
  for (const message of messages) {
    if (message.role === 'system') continue
    const role = message.role === 'assistant' ? 'assistant' : 'user'
    const blocks = blocksOf(message, target)
    const last = turns.at(-1)
    // Thinking that followed a break was signed for a prompt that asked the model to go on.
    if (last?.role === role) last.content.push(...blocks.filter((block) => !isThinking(block)))
    else if (blocks.length > 0) turns.push({ role, content: blocks })
  }
  return turns[0]?.role === 'user' ? turns : [{ role: 'user', content: textBlocks(CONVERSATION_START) }, ...turns]
}

function blocksOf(message: Exclude<Message, { role: 'system' }>, { states }: Target): BetaContentBlockParam[] {
  if (message.role === 'assistant') {
    const { text, calls = [] } = message
    return (
      replay(states.open<MessagesState>(message.providerState), text, calls) ?? [
        ...textBlocks(text),
        ...calls.map(callBlock),
      ]
    )
  }
  const content = [...(message.images ?? []).map(imageBlock), ...textBlocks(message.text)]
  if (message.role === 'user') return content
  return [{ type: 'tool_result', tool_use_id: message.callId, ...(content.length > 0 && { content }) }]
}

/** The reply as it came, provided that the message still says the same. Thinking goes back that way or not at all. */
function replay(
  state: MessagesState | undefined,
  text: string,
  calls: ToolCall[],
): BetaContentBlockParam[] | undefined {
  let [offset, next] = [0, 0]
  const blocks = state?.blocks.flatMap((block): BetaContentBlockParam[] => {
    if (block.type === 'tool_use') return calls.slice(next, ++next).map(callBlock)
    if (block.type !== 'text') return [block]
    offset += block.length
    return textBlocks(text.slice(offset - block.length, offset))
  })
  // Text that was only white space is not in the message.
  const isWhole = (offset === text.length || text === '') && next === calls.length
  return isWhole && blocks?.some((block) => !isThinking(block)) ? blocks : undefined
}

/** The API refuses a blank block. */
function textBlocks(text: string): BetaTextBlockParam[] {
  return /\S/.test(text) ? [{ type: 'text', text }] : []
}

function callBlock({ id, name, arguments: input }: ToolCall): BetaContentBlockParam {
  return { type: 'tool_use', id, name, input: parseExactJson(input) }
}

function imageBlock({ mediaType }: Image): BetaImageBlockParam {
  const type = mediaType as BetaBase64ImageSource['media_type']
  return { type: 'image', source: { type: 'base64', media_type: type, data: IMAGE_MARK } }
}
