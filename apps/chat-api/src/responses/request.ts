import type { Ask } from '@millrace/engine'
import type { AskRequest } from '@millrace/protocol'
import { type Brought, type History, readHistory } from '../adapters/history.ts'
import { refusal } from '../http/problems.ts'
import {
  optionNames as chatOptionNames,
  clientToolsOf,
  modelOptionsOf,
  type Options,
  refuseUnhonoured,
} from '../openai/options.ts'
import { NO_COMPACTION } from './input.ts'
import type { Previous } from './previous.ts'
import type { ResponseRequest } from './schema.ts'

/** Parameters that would change the result and cannot be honoured, each with the values that change nothing. */
const neutralValues: Record<string, unknown[]> = {
  conversation: [],
  prompt: [],
  max_tool_calls: [],
  top_logprobs: [0],
}

const optionNames: Ask['optionNames'] = {
  ...chatOptionNames,
  responseFormat: 'text.format',
  reasoningEffort: 'reasoning.effort',
}

export function requireSupported(request: ResponseRequest): void {
  const refuse = (param: string, reason: string): Error => refusal('invalid_request', `${param}: ${reason}`, { param })
  refuseUnhonoured(request, neutralValues)
  if ([request.context_management ?? []].flat().length > 0) throw refuse('context_management', NO_COMPACTION)
  if (request.include?.includes('message.output_text.logprobs')) throw refuse('include', 'no logprobs can be given')
}

export function toAsk(
  request: ResponseRequest,
  input: Brought[],
  previous: Previous | undefined,
): AskRequest & Omit<Ask, 'requestId' | 'requestHash'> {
  const instructions: Brought = { role: 'system', text: request.instructions ?? '' }
  const history = readHistory([instructions, ...(previous?.messages ?? []), ...input], 'input')
  const askedAt = input.findLastIndex(({ role }) => role === 'user')
  const isAskedInContext = askedAt < 0
  const { context, ...question } = isAskedInContext ? withQuestionInContext(history) : history
  // The question, and the calls and results after it, are stored as those of any answer are.
  const added = input.filter(({ role }, at) => isAskedInContext || at < askedAt || role === 'system')
  const options = toChatOptions(request)
  return {
    ...question,
    follows: previous && { sessionId: previous.sessionId, added: JSON.stringify(added) },
    model: request.model || undefined,
    tools: clientToolsOf(options),
    stopOnDisconnect: !request.background,
    temporary: request.store === false,
    unlisted: true,
    optionNames,
    options: {
      context,
      isAskedInContext,
      citations: previous?.citations,
      sampling: { temperature: request.temperature ?? undefined, topP: request.top_p ?? undefined },
      maxOutputTokens: request.max_output_tokens ?? undefined,
      modelOptions: modelOptionsOf(options),
      cannotApprove: true,
      endsAtClientCall: true,
      keepsDeltas: true,
    },
  }
}

/** For a request that only gives outputs: its question is stored with an earlier response, and must not be copied. */
function withQuestionInContext({ context, message, attachments, afterQuestion }: History): History {
  const question = { role: 'user' as const, text: message, ...(attachments.length > 0 && { attachments }) }
  return { context: [...context, question, ...afterQuestion], message: '', attachments: [], afterQuestion: [] }
}

/** The same options, as Chat Completions has them. */
function toChatOptions(request: ResponseRequest): Options {
  const { tool_choice: choice, parallel_tool_calls, presence_penalty, frequency_penalty } = request
  const format = request.text?.format
  const allowed = typeof choice === 'object' && choice?.type === 'allowed_tools' ? choice : undefined
  const allowedNames = allowed && new Set(allowed.tools.map(({ name }) => name))
  const named = typeof choice === 'object' && choice?.type === 'function' ? choice.name : undefined
  return {
    tools: request.tools
      ?.filter(({ name }) => allowedNames?.has(name) ?? true)
      .map(({ type, ...tool }) => ({ type, function: tool })),
    tool_choice:
      typeof choice === 'string'
        ? choice
        : named === undefined
          ? allowed?.mode
          : { type: 'function', function: { name: named } },
    response_format: format?.type === 'json_schema' ? { type: format.type, json_schema: format } : format,
    reasoning_effort: request.reasoning?.effort,
    parallel_tool_calls,
    presence_penalty,
    frequency_penalty,
  }
}
