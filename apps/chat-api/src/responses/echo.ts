import type { ResponseRequest } from './schema.ts'

/** The fields of a response that come from its request. They are stored with the answer. */
export interface Echo {
  created_at: number
  store: boolean
  background: boolean
  instructions: string | null
  text: { format: { type: string; [field: string]: unknown }; verbosity: string }
  [field: string]: unknown
}

/** The specification wants every field present, so an absent one gets its default. */
export function echoOf(request: ResponseRequest): Echo {
  const format = request.text?.format ?? { type: 'text' }
  return {
    created_at: Math.floor(Date.now() / 1000),
    store: request.store ?? true,
    background: request.background ?? false,
    previous_response_id: request.previous_response_id ?? null,
    instructions: request.instructions ?? null,
    tools: (request.tools ?? []).map((tool) => ({
      ...tool,
      description: tool.description ?? null,
      parameters: tool.parameters ?? null,
      strict: tool.strict ?? null,
    })),
    tool_choice: request.tool_choice ?? 'auto',
    parallel_tool_calls: request.parallel_tool_calls ?? true,
    text: {
      format:
        format.type === 'json_schema'
          ? { ...format, description: format.description ?? null, strict: format.strict ?? false }
          : format,
      verbosity: 'medium',
    },
    reasoning: { effort: request.reasoning?.effort ?? null, summary: request.reasoning?.summary ?? null },
    temperature: request.temperature ?? 1,
    top_p: request.top_p ?? 1,
    presence_penalty: request.presence_penalty ?? 0,
    frequency_penalty: request.frequency_penalty ?? 0,
    top_logprobs: 0,
    max_output_tokens: request.max_output_tokens ?? null,
    max_tool_calls: null,
    truncation: 'auto',
    service_tier: 'default',
    metadata: request.metadata ?? {},
    safety_identifier: request.safety_identifier ?? null,
    prompt_cache_key: request.prompt_cache_key ?? null,
  }
}
