/**
 * Replies in each dialect's own framing and field names, with what they must give. They are written from the
 * providers' documented forms, and have the shape of the optional recordings.
 */

import { eventsOf } from './anthropic.ts'

const sse = (frames, eol = '\n') =>
  Buffer.from(
    frames.map((frame) => (typeof frame === 'string' ? frame : `data: ${JSON.stringify(frame)}`) + eol + eol).join(''),
  )
const named = (frames) => sse(frames.map((frame) => `event: ${frame.type}\ndata: ${JSON.stringify(frame)}`))

const DONE = 'data: [DONE]'
const labels = { id: 'chatcmpl-7Qx2', object: 'chat.completion.chunk', created: 1798761600, model: 'm' }
const chunk = (delta, finish = null, more = {}) => ({
  ...labels,
  choices: [{ index: 0, delta, finish_reason: finish }],
  ...more,
})
const counts = (more = {}) => ({ prompt_tokens: 41, completion_tokens: 17, total_tokens: 58, ...more })
const usageChunk = (more) => ({ ...labels, choices: [], usage: counts(more) })
const words = (field, ...deltas) => deltas.map((delta) => chunk({ [field]: delta }))

const oslo = { id: 'call_Oslo1', name: 'weather', arguments: '{"city":"Oslo"}' }
const lima = { id: 'call_Lima2', name: 'weather', arguments: '{"city":"Lima"}' }
const whole = ({ id, ...call }, more) => ({ id, type: 'function', function: call, ...more })
const inPieces = (call, index) =>
  [
    whole({ ...call, arguments: '' }, { index }),
    ...call.arguments.match(/.{1,6}/g).map((piece) => ({ index, function: { arguments: piece } })),
  ].map((piece) => chunk({ tool_calls: [piece] }))

const stream = (dialect, subject, bytes, expected, api = 'chat') => ({
  file: `${dialect}: ${subject}`,
  dialect,
  api,
  bytes,
  expected: {
    ...{ text: '', refusal: '', reasoning: '', toolCalls: [], citationUrls: [], inputTokens: 41, outputTokens: 17 },
    ...expected,
  },
})
const uncounted = { inputTokens: null, outputTokens: null }

const padded = { usage: null, service_tier: 'default', system_fingerprint: 'fp_01', obfuscation: 'x9' }
const safe = { hate: { filtered: false, severity: 'safe' } }
const tides = 'https://tides.example/oslo'
const sources = { citations: [tides], search_results: [{ title: 'Tides', url: tides, date: null }] }
const thought = { google: { thought: true } }
const signedBlock = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 }
const responseItems = [
  { id: 'rs_1', type: 'reasoning', encrypted_content: 'c2VhbGVk', summary: [{ type: 'summary_text', text: 'Look.' }] },
  { id: 'msg_1', type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'High tide.' }] },
  { id: 'fc_1', type: 'function_call', call_id: oslo.id, name: oslo.name, arguments: oslo.arguments },
]

export const dialectStreams = [
  stream(
    'openai',
    'text, with usage in a chunk of its own',
    sse([
      chunk({ role: 'assistant', content: '', refusal: null }, null, padded),
      ...['Rain', ' in\n', ' 東京', ' "today"'].map((content) => chunk({ content }, null, padded)),
      chunk({}, 'stop', padded),
      usageChunk({ prompt_tokens_details: { cached_tokens: 0 } }),
      DONE,
    ]),
    { text: 'Rain in\n 東京 "today"' },
  ),
  stream(
    'openai',
    'parallel calls in pieces',
    sse([
      chunk({ content: null }),
      ...inPieces(oslo, 0),
      ...inPieces(lima, 1),
      chunk({}, 'tool_calls'),
      usageChunk(),
      DONE,
    ]),
    { toolCalls: [oslo, lima] },
  ),
  stream(
    'openai',
    'a refusal',
    sse([...words('refusal', 'I cannot', ' help.'), chunk({}, 'stop'), usageChunk(), DONE]),
    {
      refusal: 'I cannot help.',
    },
  ),
  stream(
    'openai',
    'Responses with a summary, a citation and a call',
    named([
      { type: 'response.created', response: { status: 'in_progress', error: null, output: [] } },
      { type: 'response.output_item.added', output_index: 0, item: { id: 'rs_1', type: 'reasoning', summary: [] } },
      { type: 'response.reasoning_summary_text.delta', item_id: 'rs_1', delta: 'Look.' },
      { type: 'response.output_item.done', output_index: 0, item: responseItems[0] },
      { type: 'response.output_text.delta', item_id: 'msg_1', delta: 'High' },
      { type: 'response.output_text.delta', item_id: 'msg_1', delta: ' tide.' },
      {
        type: 'response.output_text.annotation.added',
        annotation: { type: 'url_citation', url: tides, title: 'Tides' },
      },
      { type: 'response.output_text.done', item_id: 'msg_1', text: 'High tide.' },
      { type: 'response.output_item.done', output_index: 1, item: responseItems[1] },
      { type: 'response.function_call_arguments.delta', item_id: 'fc_1', delta: oslo.arguments },
      { type: 'response.output_item.done', output_index: 2, item: responseItems[2] },
      {
        type: 'response.completed',
        response: { status: 'completed', output: responseItems, usage: { input_tokens: 41, output_tokens: 17 } },
      },
    ]),
    { text: 'High tide.', reasoning: 'Look.', toolCalls: [oslo], citationUrls: [tides] },
    'responses',
  ),
  stream(
    'openai',
    'Responses that runs out of quota',
    named([{ type: 'error', error: { type: 'insufficient_quota', code: 'insufficient_quota', message: 'Top up.' } }]),
    { error: { code: 'insufficient_quota' }, ...uncounted },
    'responses',
  ),
  stream(
    'azure',
    'filter results around a filtered text',
    sse([
      { id: '', object: '', created: 0, choices: [], prompt_filter_results: [{ content_filter_results: safe }] },
      ...words('content', 'It was'),
      { id: '', choices: [{ index: 0, finish_reason: null, content_filter_results: safe }] },
      chunk({}, 'content_filter'),
      usageChunk(),
      DONE,
    ]),
    { text: 'It was', finishReason: 'content_filter' },
  ),
  stream(
    'vllm',
    'reasoning, and text on the finish chunk',
    sse([
      ...words('reasoning', 'Easy', '.'),
      ...words('content', 'Fo'),
      chunk({ content: 'ur' }, 'length'),
      usageChunk(),
      DONE,
    ]),
    { reasoning: 'Easy.', text: 'Four', finishReason: 'length' },
  ),
  stream(
    'llamacpp',
    'reasoning, a call and timings',
    sse([
      chunk({ role: 'assistant', content: null }),
      ...words('reasoning_content', 'Ask', ' it.'),
      ...inPieces(oslo, 0),
      chunk({}, 'tool_calls'),
      { ...usageChunk(), timings: { prompt_n: 41, predicted_n: 17, predicted_ms: 312.5 } },
      DONE,
    ]),
    { reasoning: 'Ask it.', toolCalls: [oslo] },
  ),
  stream(
    'ollama',
    'empty content beside reasoning and a whole call',
    sse([
      chunk({ role: 'assistant', content: '', reasoning: 'Ask it.' }),
      chunk({ role: 'assistant', content: '', tool_calls: [whole(oslo, { index: 0 })] }),
      chunk({ role: 'assistant', content: '' }, 'tool_calls'),
      usageChunk(),
      DONE,
    ]),
    { reasoning: 'Ask it.', toolCalls: [oslo] },
  ),
  stream(
    'gemini',
    'flagged thoughts, and calls with no index that end in stop',
    sse(
      [
        chunk({ role: 'assistant', content: '<thought>Both.', extra_content: thought }),
        chunk({ role: 'assistant', content: '</thought>Checking.' }),
        chunk({ tool_calls: [whole(oslo, { extra_content: { google: { thought_signature: 'c2ln' } } })] }),
        chunk({ tool_calls: [whole(lima)] }, 'stop', { usage: counts({ total_tokens: 90 }) }),
        DONE,
      ],
      '\r\n',
    ),
    { reasoning: 'Both.', text: 'Checking.', toolCalls: [oslo, lima] },
  ),
  stream(
    'anthropic',
    'a ping, and a call whose index starts at one',
    sse([
      ...words('content', 'Checking.'),
      { type: 'ping' },
      ...inPieces(oslo, 1),
      chunk({}, 'tool_calls'),
      usageChunk(),
      DONE,
    ]),
    { text: 'Checking.', toolCalls: [oslo] },
  ),
  stream(
    'anthropic',
    'Messages with thinking, text and parallel calls',
    named(
      eventsOf({ messages: [] }, [
        { thinking: 'Both.' },
        { text: 'Checking.' },
        ...[oslo, lima].map((call) => ({ call: Object.values(call) })),
      ]),
    ),
    { reasoning: 'Both.', text: 'Checking.', toolCalls: [oslo, lima] },
    'messages',
  ),
  stream(
    'groq',
    'think tags, and usage under x_groq',
    sse([
      ...words('content', '<think>', 'Easy.', '</think>', '\n\n', 'Four'),
      chunk({}, 'stop', { x_groq: { id: 'req_1', usage: counts({ queue_time: 0.02 }) } }),
      DONE,
    ]),
    { reasoning: 'Easy.', text: 'Four' },
  ),
  stream(
    'groq',
    'a call that fails validation',
    sse([
      ...words('reasoning', 'Ask it.'),
      'event: error\ndata: {"error":{"type":"invalid_request_error","code":"tool_use_failed","status_code":400}}',
    ]),
    { reasoning: 'Ask it.', error: { code: 'tool_use_failed' }, ...uncounted },
  ),
  stream(
    'deepseek',
    'null beside each field, and usage on the finish chunk',
    sse([
      ': keep-alive',
      chunk({ content: null, reasoning_content: 'Easy.' }),
      chunk({ content: 'Four', reasoning_content: null }),
      chunk({ content: '', reasoning_content: null }, 'stop', { usage: counts({ prompt_cache_hit_tokens: 32 }) }),
      DONE,
    ]),
    { reasoning: 'Easy.', text: 'Four' },
  ),
  stream(
    'openrouter',
    'reasoning sent twice, a citation and a repeated finish',
    sse([
      ': OPENROUTER PROCESSING',
      chunk({ content: '', reasoning: 'Look.', reasoning_details: [{ ...signedBlock, text: 'Look.' }] }),
      chunk({ content: '', reasoning: null, reasoning_details: [{ ...signedBlock, signature: 'c2ln' }] }),
      chunk({ content: 'High tide.', annotations: [{ type: 'url_citation', url_citation: { url: tides } }] }),
      chunk({ content: '' }, 'stop'),
      chunk({ content: '' }, 'stop', { usage: counts({ cost: 0.0004 }) }),
      DONE,
    ]),
    { reasoning: 'Look.', text: 'High tide.', citationUrls: [tides] },
  ),
  stream(
    'mistral',
    'content as parts, and a call on the finish chunk',
    sse([
      chunk({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Ask it.' }] }] }),
      chunk({ content: [{ type: 'text', text: 'Checking.' }] }),
      chunk({ content: '', tool_calls: [whole({ ...oslo, id: 'aB3dE6gH9' })] }, 'tool_calls', { usage: counts() }),
      DONE,
    ]),
    { reasoning: 'Ask it.', text: 'Checking.', toolCalls: [{ ...oslo, id: 'aB3dE6gH9' }] },
  ),
  stream(
    'xai',
    'reasoning that the output count leaves out',
    sse([
      ...words('reasoning_content', 'Easy.'),
      ...words('content', 'Four'),
      chunk({}, 'stop'),
      usageChunk({ total_tokens: 258, completion_tokens_details: { reasoning_tokens: 200 } }),
      DONE,
    ]),
    { reasoning: 'Easy.', text: 'Four' },
  ),
  stream(
    'generic',
    'sources and usage on every chunk, and no [DONE]',
    sse([
      chunk({ content: 'High' }, null, { ...sources, usage: counts({ completion_tokens: 1, total_tokens: 42 }) }),
      chunk({ content: ' tide [1].' }, 'stop', { ...sources, usage: counts() }),
    ]),
    { text: 'High tide [1].', citationUrls: [tides] },
  ),
  stream('generic', 'neither a finish reason nor usage', sse([...words('content', 'Four'), DONE]), {
    text: 'Four',
    ...uncounted,
  }),
]
