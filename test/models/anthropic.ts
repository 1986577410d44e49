import { createHash } from 'node:crypto'

/** A scripted side of Anthropic's Messages API: the rules that its documentation states, and its streams. */

const FIELDS =
  /^(model|max_tokens|messages|system|stream|tools|tool_choice|thinking|output_config|stop_sequences|cache_control)$/
const BINDING_BETA = 'thinking-binding-controls-2026-08-01'

const hash = (value) =>
  createHash('sha256')
    .update(JSON.stringify(value, (key, part) => (key === 'cache_control' ? undefined : part)))
    .digest('base64url')
const isThinking = ({ type }) => type === 'thinking' || type === 'redacted_thinking'
const ofType = (message, wanted) => message?.content.filter(({ type }) => type === wanted) ?? []
const withoutThinking = (message) => ({ ...message, content: message.content.filter((block) => !isThinking(block)) })
const prefixOf = ({ system, tools, messages }, end) =>
  hash([system, tools, messages.slice(0, end).map(withoutThinking)])

/** Why the API would refuse this request with a 400, if it would. Haiku 4.5 stands for the models before 4.6. */
export function faultIn(body, headers) {
  const { messages, tools = [], thinking } = body
  const isOld = body.model.includes('4-5')
  const blocks = messages.flatMap(({ content }) => content)
  const texts = [...(body.system ?? []), ...blocks, ...blocks.flatMap(({ content = [] }) => content)]
  const ids = blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id)
  const question = messages.findLastIndex((turn) => turn.role === 'user' && ofType(turn, 'tool_result').length === 0)
  const loopOpening = messages[question + 1]?.content[0]
  const hasBeta = headers['anthropic-beta']?.includes(BINDING_BETA)
  const dropsBlocks = thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block'
  const rules = {
    'anthropic-version: header is required': headers['anthropic-version'] === '2026-10-21',
    'Extra inputs are not permitted':
      Object.keys(body).every((field) => FIELDS.test(field)) && (hasBeta || !dropsBlocks),
    'max_tokens: Field required': body.max_tokens >= 1,
    'roles must alternate, from user to user':
      messages.length % 2 === 1 && messages.every(({ role }, index) => role === (index % 2 ? 'assistant' : 'user')),
    'messages must have non-empty content': messages.every((turn) => withoutThinking(turn).content.length > 0),
    'text content blocks must contain non-whitespace text': texts.every(
      ({ type, text }) => type !== 'text' || text.trim(),
    ),
    'tool_use ids must be unique, and match the pattern':
      new Set(ids).size === ids.length && ids.every((id) => /^[\w-]+$/.test(id)),
    'tool_use.input: Input should be a valid dictionary': blocks.every(
      ({ type, input }) => type !== 'tool_use' || input?.constructor === Object,
    ),
    'each tool_use must have its tool_result at the start of the next message': messages.every((turn, index) => {
      const asked = ofType(messages[index - 1], 'tool_use').map(({ id }) => id)
      const answered = turn.content.slice(0, asked.length).map((block) => block.tool_use_id)
      return ofType(turn, 'tool_result').length === asked.length && String(answered) === String(asked)
    }),
    'requests with tool blocks or tool_choice must define tools':
      tools.length > 0 || (ids.length === 0 && !body.tool_choice),
    'input_schema must be an object, with no oneOf, allOf, or anyOf at the top level': tools.every(
      ({ input_schema: { type, anyOf, oneOf, allOf } }) => type === 'object' && !(anyOf || oneOf || allOf),
    ),
    'A maximum of 4 blocks with cache_control may be provided':
      JSON.stringify(body).split('"cache_control"').length <= 5,
    'this kind of thinking is not supported on this model': thinking?.type !== (isOld ? 'adaptive' : 'enabled'),
    'the effort parameter is not supported on this model': !(isOld && body.output_config?.effort),
    'budget_tokens must be at least 1024, and below max_tokens':
      thinking?.type !== 'enabled' || (thinking.budget_tokens >= 1024 && thinking.budget_tokens < body.max_tokens),
    'a final assistant message must start with a thinking block':
      thinking?.type !== 'enabled' || !loopOpening || isThinking(loopOpening),
    'Invalid `signature` in `thinking` block': blocks.every(
      (block) => block.type !== 'thinking' || block.signature.startsWith(`${hash([body.model, block.thinking])}.`),
    ),
    'Invalid `signature` in `thinking` block. The block is bound to a different conversation.':
      isOld ||
      dropsBlocks ||
      messages.every((turn, index) =>
        ofType(turn, 'thinking').every(({ signature }) => signature.endsWith(prefixOf(body, index))),
      ),
  }
  return Object.keys(rules).find((rule) => !rules[rule])
}

/** The events of a reply to `body`. A block is `{thinking}`, `{redacted}`, `{text}` or `{call: [id, name, json]}`. */
export function eventsOf(body, blocks, { stopReason, usage = { input_tokens: 41, output_tokens: 17 } } = {}) {
  const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)]
  const partsOf = ({ thinking, redacted, text, call }) => {
    if (redacted) return [{ type: 'redacted_thinking', data: redacted }]
    if (call) {
      const deltas = ['', ...halves(call[2])].map((json) => ({ type: 'input_json_delta', partial_json: json }))
      return [{ type: 'tool_use', id: call[0], name: call[1], input: {} }, ...deltas]
    }
    if (text !== undefined)
      return [{ type: 'text', text: '' }, ...halves(text).map((half) => ({ type: 'text_delta', text: half }))]
    return [
      { type: 'thinking', thinking: '', signature: '' },
      ...halves(thinking).map((half) => ({ type: 'thinking_delta', thinking: half })),
      { type: 'signature_delta', signature: `${hash([body.model, thinking])}.${prefixOf(body, body.messages.length)}` },
    ]
  }
  return [
    { type: 'message_start', message: { role: 'assistant', content: [], usage: { ...usage, output_tokens: 1 } } },
    { type: 'ping' },
    ...blocks
      .map(partsOf)
      .flatMap(([start, ...deltas], index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
    {
      type: 'message_delta',
      delta: { stop_reason: stopReason ?? (blocks.some(({ call }) => call) ? 'tool_use' : 'end_turn') },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    },
    { type: 'message_stop' },
  ]
}

export const errorEvent = (type, message = 'It failed') => ({ type: 'error', error: { type, message } })

export function send(reply, events) {
  reply.raw('')
  for (const event of events) reply.raw(`event: ${event.type}\n`).frame(event)
  return reply
}

/** Runs `script` for a request that keeps the rules. Any other is refused, and its fault is added to `faults`. */
export function strictly(script, faults = []) {
  return (reply, body) => {
    const fault = faultIn(body, reply.response.req.headers)
    if (!fault) return script(reply, body)
    faults.push(fault)
    reply.refuse(400, { type: 'invalid_request_error', message: fault })
  }
}
