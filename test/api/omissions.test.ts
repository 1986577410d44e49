import { beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { inTurn } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'

const hello = (reply) => reply.text('Hello').finish()
const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
const photo = (name, size = 30) => ({
  name,
  mediaType: 'image/png',
  data: Buffer.concat([PNG, Buffer.alloc(size, name)]).toString('base64'),
})
const imagesIn = ({ messages }) =>
  messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .flatMap((part) => part.image_url?.url ?? [])
const textOf = ({ messages }) => messages.map(({ role, content }) => `${role}: ${content}\n`).join('')
const prose = (characters, seed = 'word') => `${seed} `.repeat(characters).slice(0, characters)

let stack
let user
let unused = 0
/** A model that has learned nothing yet. */
const freshModel = () => `fresh${unused++}`
const sent = () => stack.provider.requests.map(({ body }) => body)
const omittedIn = (answer) => answer.all('metadata').findLast(({ omitted }) => omitted)?.omitted ?? []

/** Asks each question in one session, and gives the last answer. */
async function converse(model, ...questions) {
  let answer
  for (const question of questions) {
    const body = typeof question === 'string' ? { message: question } : question
    answer = await user.ask({ model, sessionId: answer?.ids.sessionId, ...body })
  }
  return answer
}

beforeAll(async () => {
  const mcp = await startMcp({ look: { readOnly: true, run: ({ size = 4 }) => prose(size) } })
  stack = await startStack({
    relay: false,
    config: (provider) => ({
      providers: { mock: { url: `${provider.url}/v1` }, spare: { url: `${provider.url}/v1` } },
      models: {
        ...Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`fresh${index}`, { provider: 'mock' }])),
        small: { provider: 'mock', contextTokens: 8192 },
        plain: { provider: 'mock', images: false, tools: false },
        guided: { provider: 'spare', systemPrompt: 'Speak as a pirate.', fallbacks: ['small'] },
      },
      mcpServers: { lab: { url: mcp.url } },
      budgets: [{ per: 'caller', period: 'day', tokens: 10_000_000, tenants: ['thrifty'] }],
      limits: { questionsPerMinute: 1000 },
    }),
  })
  return () => Promise.all([stack.close(), mcp.close()])
})

beforeEach(async () => {
  stack.provider.script = hello
  stack.provider.requests.length = 0
  user = await stack.user()
})

test("a fallback gets the asked model's instructions, also where it picks an answer up", async () => {
  const cutOff = (reply) => reply.text('Ahoy').end()
  for (const failure of [(reply) => reply.refuse(404), cutOff]) {
    stack.provider.requests.length = 0
    stack.provider.script = (reply, { model }) => (model === 'guided' ? failure : hello)(reply)
    await converse('guided', 'Hi')
    expect(sent().map(({ model }) => model)).toContain('small')
    for (const { messages } of sent()) expect(messages[0].content).toContain('Speak as a pirate.')
  }
})

describe('images', () => {
  test('are not sent to a model that is declared text-only, and the stored answer says so', async () => {
    const answer = await converse('plain', { message: 'What is this?', attachments: [photo('cat.png')] })
    expect(sent()).toHaveLength(1)
    expect(imagesIn(sent()[0])).toEqual([])
    expect(sent()[0].tools).toBeUndefined()
    expect((await user.get(`/v1/answers/${answer.ids.answerId}`)).omitted).toEqual([
      { kind: 'images', reason: 'unsupported', count: 1, names: ['cat.png'] },
      { kind: 'tools', reason: 'unsupported', count: 1, names: ['lab__look'] },
    ])
  })

  test.each([
    [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj', 0],
    [500, 'this model is missing data required for image input', 0],
    [400, 'Invalid content type. image_url is only supported by certain models.', 0],
    [400, 'Qwen/Qwen3-8B is not a multimodal model', 0],
    [400, 'messages[1].content must be a string', 0],
    [404, 'No endpoints found that support image input', 0],
    [400, 'At most 1 image(s) may be provided in one request.', 1],
    [500, 'vision model only supports a single image per message', 1],
    [400, 'Too many images provided.  This model supports up to 2 images', 2],
  ])('go on with fewer after %i "%s", which is remembered', async (status, message, most) => {
    stack.provider.script = (reply, body) =>
      imagesIn(body).length > most ? reply.refuse(status, { message }) : hello(reply)
    const photos = ['a.png', 'b.png', 'c.png'].map((name) => photo(name))
    const answer = await converse(freshModel(), { message: 'Look', attachments: photos }, 'And now?')

    expect(answer.text).toBe('Hello')
    expect(sent().map((body) => imagesIn(body).length)).toEqual([3, most, most])
    expect(omittedIn(answer)).toMatchObject([{ kind: 'images', count: 3 - most }])
  })

  test.each([[{ code: 'invalid_image', message: 'You uploaded an unsupported image.' }], [{ message: 'Bad request' }]])(
    'that is invalid costs only itself: %j',
    async (error) => {
      const [good, bad, later] = ['good.png', 'bad.png', 'later.png'].map((name) => photo(name))
      stack.provider.script = (reply, body) =>
        imagesIn(body).some((url) => url.endsWith(bad.data)) ? reply.refuse(400, error) : hello(reply)
      const asked = [[good, bad], [later]].map((attachments) => ({ message: 'Look', attachments }))
      const answer = await converse(freshModel(), ...asked)

      expect(sent().map((body) => imagesIn(body).length)).toEqual([2, 1, 1, 2])
      expect(omittedIn(answer)).toEqual([{ kind: 'images', reason: 'refused', count: 1, names: ['bad.png'] }])
    },
  )

  test('that a Chat Completions client supplies are left out too', async () => {
    const content = [{ type: 'image_url', image_url: { url: `data:image/png;base64,${photo('a').data}` } }]
    const messages = [
      { role: 'user', content },
      { role: 'assistant', content: 'A cat.' },
      { role: 'user', content: 'Sure?' },
    ]
    const { body } = await user.send('POST', '/v1/chat/completions', { model: 'plain', messages })
    expect(body.millrace.omitted[0]).toEqual({ kind: 'images', reason: 'unsupported', count: 1 })
    expect(sent()[0].messages[1].content).toBe('(An image was attached here, but you cannot see it.)')
  })

  test('past the bytes that a prompt may hold, lose only the oldest', async () => {
    const asked = [...'abcdef'].map((name) => ({ message: 'Look', attachments: [photo(name, 4_000_000)] }))
    stack.provider.script = (reply) => {
      stack.provider.requests.splice(0, stack.provider.requests.length - 1)
      hello(reply)
    }
    const answer = await converse(freshModel(), ...asked, 'Compare them')
    expect(imagesIn(sent().at(-1))).toHaveLength(5)
    expect(omittedIn(answer)).toEqual([{ kind: 'images', reason: 'no_room', count: 1, names: ['a'] }])
  })
})

describe('tools', () => {
  test.each([
    [400, 'registry.ollama.ai/library/gemma3:latest does not support tools'],
    [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    [500, 'tools param requires --jinja flag'],
    [404, 'No endpoints found that support tool use.'],
    [400, '`tool calling` is not supported with this model'],
    [400, 'Function tools with reasoning_effort are not supported for this model in /v1/chat/completions.'],
  ])('are left out after %i "%s", which is remembered', async (status, message) => {
    stack.provider.script = (reply, { tools }) => (tools ? reply.refuse(status, { message }) : hello(reply))
    const answer = await converse(freshModel(), 'Hi', 'Hi again')
    expect(answer.text).toBe('Hello')
    expect(sent().map(({ tools }) => tools?.length)).toEqual([1, undefined, undefined])
    expect(omittedIn(answer)).toEqual([{ kind: 'tools', reason: 'unsupported', count: 1, names: ['lab__look'] }])
  })

  test("are not lost to others by a refusal that only quotes one user's words", async () => {
    const model = freshModel()
    stack.provider.script = (reply, { messages }) => reply.refuse(400, { message: `Bad: ${messages.at(-1).content}` })
    await converse(model, 'This model does not support tools')
    stack.provider.script = hello
    await converse(model, 'Hi')
    expect(sent().at(-1).tools).toHaveLength(1)
  })
})

describe('an earlier turn', () => {
  test('stays after a passing 404, while one that is refused each time goes alone, and is named', async () => {
    const model = freshModel()
    stack.provider.script = (reply) => reply.refuse(404)
    const { sessionId } = (await converse(model, 'What is a millrace?')).ids
    stack.provider.script = (reply, body) => (textOf(body).includes('poison') ? reply.refuse(400) : hello(reply))
    expect(omittedIn(await user.ask({ model, sessionId, message: 'Try again' }))).toEqual([])
    const { questionId } = (await user.ask({ model, sessionId, message: 'poison' })).ids
    await user.ask({ model, sessionId, message: 'Next' })

    stack.provider.requests.length = 0
    const answer = await user.ask({ model, sessionId, message: 'Last' })
    expect(sent()).toHaveLength(1)
    expect(textOf(sent()[0])).toContain('What is a millrace?')
    expect(omittedIn(answer)).toEqual([{ kind: 'turns', reason: 'refused', count: 1, questionIds: [questionId] }])
  })

  test('that alone is larger than the context is shortened, and the turns before it stay', async () => {
    const large = { model: freshModel(), message: `${prose(200_000)} So what is it about?` }
    const answer = await converse('small', 'My name is Ada', large, 'Who am I?')
    expect(textOf(sent().at(-1))).toMatch(/My name is Ada.*Shortened.*what is it about\?.*Who am I/s)
    expect(omittedIn(answer)).toEqual([{ kind: 'turns', reason: 'shortened', count: 1 }])
  })
})

test('only the tool results that are long are shortened, and the client is told', async () => {
  const calls = (reply) => reply.calls(['lab__look', { size: 400 }], ['lab__look', { size: 30_000 }]).finish()
  stack.provider.script = inTurn(calls, hello)
  const answer = await converse('small', 'Look')
  expect(sent()[1].messages.at(-2).content).toBe(prose(400))
  expect(omittedIn(answer)).toEqual([{ kind: 'tool_results', reason: 'shortened', count: 1 }])
})

describe('the context', () => {
  /** A server whose template adds tokens, and that wants room for the whole output limit. */
  const strict = (window, refuse, count = (body) => 60 + Math.ceil(JSON.stringify(body).length / 4)) => {
    return (reply, body) => {
      const tokens = count(body)
      return tokens + (body.max_tokens ?? 0) > window ? refuse(reply) : reply.text('Hello').finish('stop', [tokens, 1])
    }
  }
  const saying = (status, message, more) => (reply) => reply.refuse(status, { message, ...more })
  const unnumbered = saying(400, 'Too long', { code: 'context_length_exceeded' })

  test.each([
    ['declared', () => 'small', unnumbered, 1],
    ['told by the refusal', freshModel, saying(400, "This model's maximum context length is 8192 tokens."), 2],
    ['never told', freshModel, unnumbered, 2],
  ])("has room for a budget's output limit, where its size is %s", async (_, model, refuse, requests) => {
    stack.provider.script = strict(8192, refuse)
    user = await stack.user({ tenant: 'thrifty' })
    expect((await converse(model(), 'hello')).text).toBe('Hello')
    expect(sent()).toHaveLength(requests)
  })

  test.each([
    [400, "This model's maximum context length is 4096 tokens. However, you requested 5210 tokens."],
    [400, 'the request exceeds the available context size, try increasing it', { n_ctx: 4096 }],
    [400, 'request (5210 tokens) exceeds the available context size (4096 tokens), try increasing it'],
    [400, 'prompt is too long: 5210 tokens > 4096 maximum'],
    [400, 'The input token count (5210) exceeds the maximum number of tokens allowed (4096).'],
    [429, 'Request too large for gpt-4o in organization org-1 on tokens per min (TPM): Limit 4096, Requested 5210.'],
  ])('is learned from %i "%s"', async (status, message, more = {}) => {
    const model = freshModel()
    stack.provider.script = strict(4096, saying(status, message, more))
    const answer = await converse(model, ...Array(5).fill(prose(4400)))

    expect(answer.text).toBe('Hello')
    expect(sent()).toHaveLength(6)
    expect((await user.get('/v1/models')).data.find(({ id }) => id === model).contextTokens).toBe(4096)
  })

  const reasoned = (reply) =>
    reply
      .delta({ reasoning_content: prose(16_000) })
      .text('Hello')
      .finish('stop', null)
  const numbers = Array.from({ length: 250 }, (_, row) => `${row},${(row * 7.31).toFixed(2)},${row % 9}`).join('\n')

  test('counts the reasoning that is sent back, and numbers as the tokens that they are', async () => {
    stack.provider.script = reasoned
    const { usage } = await converse(freshModel(), 'One', 'Two', 'Three')
    expect(usage.inputTokens / (JSON.stringify(sent().at(-1)).length / 4)).toBeGreaterThan(0.9)
    // No tokenizer takes more than three digits at once, or joins them to a comma.
    const fewest = numbers.match(/\d{1,3}|\D/g).length
    expect((await converse(freshModel(), numbers)).usage.inputTokens).toBeGreaterThan(fewest)
  })

  test("is not overrun where the provider's count is three times the estimate", async () => {
    stack.provider.script = strict(8192, unnumbered, (body) => Math.ceil(JSON.stringify(body).length * 0.75))
    expect((await converse('small', ...Array(8).fill(prose(2000)))).text).toBe('Hello')
    expect(sent()).toHaveLength(8)
  })
})

describe('in a conversation that has outgrown its context, 85% of the text repeats the start of the prompt before', () => {
  const questions = Array.from({ length: 90 }, (_, turn) => prose(100 + ((turn * 137) % 300), `question${turn}`))
  const answerTo = (question) => prose(question.length * 3, 'answer')

  beforeEach(() => {
    stack.provider.script = (reply, body) => {
      // A real count wanders around the estimate.
      const tokens = Math.round((textOf(body).length / 4) * (1.1 + (sent().length % 3) / 50))
      reply.text(answerTo(body.messages.at(-1).content)).finish('stop', [tokens, 100])
    }
  })

  function repeatedShare() {
    const prompts = sent().map(textOf)
    const outgrown = prompts.findIndex((prompt) => !prompt.includes('question0'))
    let [repeated, all] = [0, 0]
    for (let index = outgrown; index < prompts.length; index++) {
      const [before, prompt] = [prompts[index - 1], prompts[index]]
      let same = 0
      while (same < before.length && before[same] === prompt[same]) same++
      repeated += same
      all += prompt.length
      expect(prompt.length).toBeGreaterThan(5000)
    }
    return repeated / all
  }

  test('in a session', async () => {
    const answer = await converse('small', ...questions)
    expect(repeatedShare()).toBeGreaterThan(0.85)
    const dropped = questions.length - sent().at(-1).messages.length / 2
    expect(answer.all('metadata').at(-1)).toMatchObject({
      droppedTurns: dropped,
      omitted: [{ kind: 'turns', reason: 'no_room', count: dropped }],
    })
  })

  test('where a Chat Completions client supplies it', async () => {
    const messages = []
    for (const content of questions) {
      messages.push({ role: 'user', content })
      const { body } = await user.send('POST', '/v1/chat/completions', { model: 'small', messages })
      messages.push({ role: 'assistant', content: body.choices[0].message.content })
    }
    expect(repeatedShare()).toBeGreaterThan(0.85)
  })
})
