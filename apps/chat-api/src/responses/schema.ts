import { responseFormatSchema } from '@millrace/protocol'
import { z } from 'zod'
import { clientIdSchema, MOST_MESSAGES, modelSchema, storable, toolSchema } from '../adapters/content.ts'
import { optionSchemas } from '../openai/options.ts'

const MOST_METADATA = 16

const partSchema = z.object({
  type: z.string(),
  text: z.string().nullish(),
  refusal: z.string().nullish(),
  image_url: z.string().nullish(),
  filename: z.string().nullish(),
  file_data: z.string().nullish(),
})

const contentSchema = z.union([z.string(), z.array(partSchema)])

/** One shape for every type of item, so that a refusal can name a type or a field, and not a list of alternatives. */
const itemSchema = z.object({
  type: z
    .string()
    .nullish()
    .describe('`message`, `function_call`, `function_call_output`, `reasoning` or `item_reference`'),
  id: z.string().nullish(),
  role: z.enum(['system', 'developer', 'user', 'assistant']).nullish(),
  content: contentSchema.nullish(),
  call_id: storable.nullish(),
  name: storable.nullish(),
  arguments: storable.nullish(),
  output: contentSchema.nullish(),
})

const functionSchema = z.object({
  type: z.literal('function', 'only tools of type "function" are supported'),
  ...toolSchema.shape,
})

const choiceMode = z.enum(['auto', 'none', 'required'])
const namedFunction = z.object({ type: z.literal('function'), name: z.string() })
const allowedTools = z.object({
  type: z.literal('allowed_tools'),
  tools: z.array(namedFunction),
  mode: choiceMode.default('auto'),
})

const formatSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'json_object']) }),
  z.object({ type: z.literal('json_schema'), ...responseFormatSchema.shape }),
])

export const responseRequestSchema = z.looseObject({
  model: modelSchema,
  input: z
    .union([z.string(), z.array(itemSchema).min(1).max(MOST_MESSAGES)])
    .describe("It ends with the user's question, or with the outputs of function calls"),
  instructions: storable.nullish().describe('For this response only'),
  previous_response_id: clientIdSchema.nullish(),
  stream: z.boolean().nullish(),
  store: z.boolean().nullish().describe('`false` keeps the exchange only for as long as it can be resumed'),
  background: z.boolean().nullish().describe('The response goes on when its client hangs up'),
  tools: z.array(functionSchema).nullish(),
  tool_choice: z.union([choiceMode, namedFunction, allowedTools]).nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  text: z.object({ format: formatSchema.nullish() }).nullish(),
  reasoning: z.object({ effort: optionSchemas.reasoning_effort, summary: z.string().max(40).nullish() }).nullish(),
  temperature: z.number().min(0).max(2).nullish(),
  top_p: z.number().min(0).max(1).nullish(),
  presence_penalty: optionSchemas.presence_penalty,
  frequency_penalty: optionSchemas.frequency_penalty,
  max_output_tokens: z.int().positive().nullish(),
  include: z.array(z.string()).nullish(),
  metadata: z
    .record(z.string().max(64), z.string().max(512))
    .refine((pairs) => Object.keys(pairs).length <= MOST_METADATA, `may hold at most ${MOST_METADATA} keys`)
    .meta({ maxProperties: MOST_METADATA })
    .nullish(),
  safety_identifier: z.string().max(255).nullish(),
  prompt_cache_key: z.string().max(255).nullish(),
})

export const retrievalQuerySchema = z.object({
  stream: z.stringbool().optional().describe('`true` sends the events, from the start or after `starting_after`'),
  starting_after: z.coerce.number().int().min(-1).optional().describe('The last `sequence_number` that the client has'),
})

export type ResponseRequest = z.infer<typeof responseRequestSchema>
export type InputItem = z.infer<typeof itemSchema>
