import type {
  ResponseCreateParamsStreaming,
  ResponseFormatTextConfig,
  ResponseInputContent,
  ResponseInputItem,
} from 'openai/resources/responses/responses'
import type { ReasoningEffort } from 'openai/resources/shared'
import type { Message, ModelRequest, ToolCall } from '../model.ts'
import type { ResponseSchema } from '../options.ts'
import type { Target } from '../wire/adapter.ts'
import { imageUrl } from '../wire/endpoint.ts'
import { type Fields, fieldsOf, listOf, textOf } from '../wire/json.ts'

export interface ResponsesState {
  /** The reply's output, as the provider gave it. */
  items: Fields[]
}

/** The API refuses a lower limit. */
const MIN_OUTPUT_TOKENS = 16

export function responsesBody(request: ModelRequest, target: Target): ResponseCreateParamsStreaming {
  const { maxOutputTokens, sampling, tools, toolChoice, responseFormat: format } = request
  const effort = request.reasoningEffort as ReasoningEffort | undefined
  return {
    model: target.model,
    input: request.messages.flatMap((message) => inputItems(message, target)),
    stream: true,
    store: false,
    ...(tools.length > 0 && {
      // Strict mode refuses most schemas that tool servers publish.
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        parameters,
        strict: false,
      })),
      ...(toolChoice &&
        toolChoice !== 'auto' && {
          tool_choice: typeof toolChoice === 'object' ? { type: 'function', name: toolChoice.name } : toolChoice,
        }),
      ...(request.parallelToolCalls === false && { parallel_tool_calls: false }),
    }),
    ...(format && { text: { format: textFormat(format) } }),
    ...(maxOutputTokens !== undefined && { max_output_tokens: Math.max(maxOutputTokens, MIN_OUTPUT_TOKENS) }),
    ...(effort && { reasoning: { effort, ...(!target.unsupported.has('reasoning.summary') && { summary: 'auto' }) } }),
    temperature: sampling?.temperature,
    top_p: sampling?.topP,
  }
}

function textFormat(format: ResponseSchema | 'json'): ResponseFormatTextConfig {
  if (format === 'json') return { type: 'json_object' }
  const { name, schema, description, strict = false } = format
  return { type: 'json_schema', name, schema, strict, ...(description && { description }) }
}

/** The text of an output message, refusals included. */
export function outputText(item: Fields): string {
  if (item.type !== 'message') return ''
  return listOf(item.content)
    .map((part) => textOf(fieldsOf(part).text) || textOf(fieldsOf(part).refusal))
    .join('')
}

function inputItems(message: Message, { states }: Target): ResponseInputItem[] {
  switch (message.role) {
    case 'system':
      return [{ role: 'system', content: message.text }]
    case 'tool':
      return [{ type: 'function_call_output', call_id: message.callId, output: contentOf(message) }]
    case 'user':
      return [{ role: 'user', content: contentOf(message) }]
    case 'assistant': {
      const { text, calls = [] } = message
      const replayed = replay(states.open<ResponsesState>(message.providerState)?.items, text, calls)
      return replayed ?? [...(text ? [{ role: 'assistant' as const, content: text }] : []), ...calls.map(callItem)]
    }
  }
}

function contentOf({ text, images }: Extract<Message, { role: 'user' | 'tool' }>): string | ResponseInputContent[] {
  if (!images?.length) return text
  const content: ResponseInputContent[] = text ? [{ type: 'input_text', text }] : []
  for (const image of images) content.push({ type: 'input_image', image_url: imageUrl(image), detail: 'auto' })
  return content
}

/** The model's own items, provided that they still say what the message says: a picked-up answer has more. */
function replay(items: Fields[] | undefined, text: string, calls: ToolCall[]): ResponseInputItem[] | undefined {
  if (items?.filter(({ type }) => type === 'function_call').length !== calls.length) return undefined
  // The text has a blank line between two messages.
  const squeeze = (whole: string): string => whole.trim().replaceAll('\n', '')
  if (squeeze(items.map(outputText).join('')) !== squeeze(text)) return undefined
  let next = 0
  return items.map((item) => {
    const call = item.type === 'function_call' ? calls[next++] : undefined
    return { ...item, ...(call && callItem(call)) } as ResponseInputItem
  })
}

function callItem({ id, name, arguments: input }: ToolCall): ResponseInputItem {
  return { type: 'function_call', call_id: id, name, arguments: input }
}
