import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions'
import type { ReasoningEffort, ResponseFormatJSONSchema } from 'openai/resources/shared'
import type { Message, ModelRequest } from '../model.ts'
import type { Target } from '../wire/adapter.ts'
import { imageUrl } from '../wire/endpoint.ts'

export interface ChatState {
  /** The reply had `reasoning_content`. The text itself is in the message. */
  hadReasoning?: true | undefined
  /** The same, for the field `reasoning`. */
  hadPlainReasoning?: true | undefined
  reasoningDetails?: object[] | undefined
  /** Each call's `extra_content`, by position. Gemini's thought signatures are in there. */
  callExtras?: (object | null)[] | undefined
}

export function chatBody(request: ModelRequest, target: Target): ChatCompletionCreateParamsStreaming {
  const { dialect } = target
  const { toolChoice, responseFormat: format } = request
  const offersTools = request.tools.length > 0
  return {
    model: target.model,
    messages: request.messages.map((message) => chatMessage(message, target)),
    stream: true,
    ...(dialect.streamUsage && { stream_options: { include_usage: true } }),
    ...(offersTools && {
      tools: request.tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters },
      })),
      ...(toolChoice &&
        toolChoice !== 'auto' && {
          tool_choice: typeof toolChoice === 'object' ? { type: 'function', function: toolChoice } : toolChoice,
        }),
      ...(request.parallelToolCalls === false && { parallel_tool_calls: false }),
    }),
    ...(format && {
      response_format:
        format === 'json'
          ? { type: 'json_object' }
          : { type: 'json_schema', json_schema: format as ResponseFormatJSONSchema.JSONSchema },
    }),
    ...(request.stop?.length && { stop: request.stop }),
    ...(request.presencePenalty && { presence_penalty: request.presencePenalty }),
    ...(request.frequencyPenalty && { frequency_penalty: request.frequencyPenalty }),
    ...(dialect.cachesOnRequest?.test(target.model) && { cache_control: { type: 'ephemeral' } }),
    ...(request.continues && { continue_final_message: true, add_generation_prompt: false, echo: true }),
    [dialect.seedField]: request.seed,
    [dialect.maxTokensField]: request.maxOutputTokens,
    temperature: request.sampling?.temperature,
    top_p: request.sampling?.topP,
    reasoning_effort: request.reasoningEffort as ReasoningEffort,
  }
}

function chatMessage(message: Message, target: Target): ChatCompletionMessageParam {
  switch (message.role) {
    case 'system':
      return { role: 'system', content: message.text }
    case 'tool':
      return { role: 'tool', tool_call_id: message.callId, content: message.text }
    case 'assistant':
      return assistantMessage(message, target)
    case 'user': {
      if (!message.images?.length) return { role: 'user', content: message.text }
      const content: ChatCompletionContentPart[] = message.text ? [{ type: 'text', text: message.text }] : []
      for (const image of message.images) content.push({ type: 'image_url', image_url: { url: imageUrl(image) } })
      return { role: 'user', content }
    }
  }
}

function assistantMessage(
  message: Extract<Message, { role: 'assistant' }>,
  { dialect, states }: Target,
): ChatCompletionMessageParam {
  const providerState = states.open<ChatState>(message.providerState)
  const standIn = dialect.foreignSignature && { google: { thought_signature: dialect.foreignSignature } }
  const calls = message.calls?.map(({ id, name, arguments: input }, index) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: input },
    // Gemini signs only the first of parallel calls.
    extra_content: providerState?.callExtras?.[index] ?? (index === 0 ? standIn : undefined),
  }))
  const noReasoning = dialect.needsReasoning ? '' : undefined
  const reasoning = {
    reasoning_content: providerState?.hadReasoning ? (message.reasoning ?? '') : noReasoning,
    reasoning: providerState?.hadPlainReasoning && message.reasoning,
    reasoning_details: providerState?.reasoningDetails,
  }
  return { role: 'assistant', content: message.text || null, ...(calls?.length && { tool_calls: calls }), ...reasoning }
}
