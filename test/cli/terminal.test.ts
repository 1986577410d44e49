import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { docx, para } from '../reading/samples.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { findProgram } from '../support/needs.ts'
import { startStack } from '../support/stack.ts'
import { launch, main, run } from './command.ts'

const ESCAPES = 'a\x1b[2J\x1b]52;c;aGk=\x07\x9b31m\bz'
const script = process.platform === 'linux' && findProgram('script')

/** The model's reply to each question. Any other is repeated back, after the number of questions so far. */
const replies = {
  fail: (reply) => reply.refuse(400, { message: 'no' }),
  look: (reply) => reply.text('Let me look.').calls(['shop__refund', {}]).finish('tool_calls'),
  hang: (reply) => reply.text('Begun'),
  escapes: (reply) => reply.text(...ESCAPES).finish(),
  refund: (reply) => reply.calls(['shop__refund', { note: ESCAPES }]).finish('tool_calls'),
}

let stack
let mcp
beforeAll(async () => {
  mcp = await startMcp({ refund: { run: () => ({ isError: true, content: [{ type: 'text', text: ESCAPES }] }) } })
  stack = await startStack({
    config: { mcpServers: { shop: { url: mcp.url } } },
    script(reply, { messages }) {
      const { role, content } = messages.at(-1)
      if (role === 'tool') return reply.text('Settled').finish()
      if (content.includes('<start>')) return reply.finish()
      const count = messages.filter((message) => message.role === 'user').length
      return content in replies ? replies[content](reply) : reply.text(`${count}: ${content}`).finish()
    },
  })
})
afterAll(() => Promise.all([stack.close(), mcp.close()]))

async function signIn() {
  const user = await stack.user()
  const env = { MILLRACE_URL: `${stack.url}/v1/`, MILLRACE_TOKEN: user.token }
  async function answers() {
    const [{ sessionId }] = (await user.get('/v1/sessions')).sessions
    return (await user.get(`/v1/sessions/${sessionId}`)).questions.flatMap((question) => question.answers)
  }
  return { env, answers }
}

describe.concurrent('ask', () => {
  test.for([
    ['arguments, with input left open', ['Hello', 'there'], undefined, '1: Hello there\n'],
    ['input as Windows saves it', [], '\ufeffGrüße\r\naus Köln\r\n', '1: Grüße\naus Köln\n'],
    ['both', ['Sum up:'], 'The text', '1: Sum up:\n\nThe text\n'],
  ])('takes %s', async ([, words, input, stdout]) => {
    const { env } = await signIn()
    expect(await run(['ask', ...words], { env, input })).toMatchObject({ code: 0, stdout, stderr: '' })
  })

  test('says what the model was not shown', async ({ expect, onTestFinished }) => {
    const config = { mcpServers: { shop: { url: mcp.url } } }
    const plain = await startStack({ relay: false, config, env: { MILLRACE_MODEL_TOOLS: 'false' } })
    onTestFinished(() => plain.close())
    const env = { MILLRACE_URL: plain.url, MILLRACE_TOKEN: (await plain.user()).token }
    const stderr = '1 tool (shop__refund) was left out, since the model takes none.\n'
    expect(await run(['ask', 'Hi'], { env })).toMatchObject({ code: 0, stdout: 'Hello\n', stderr })
  })

  test('attaches a file, and piped input that is no plain text', async () => {
    const { env } = await signIn()
    const input = docx(para('Six weeks'))
    const { stdout } = await run(['ask', '--attach', join(import.meta.dirname, '../../LICENSE'), 'Sum up'], {
      env,
      input,
    })
    expect(stdout).toMatch(
      /^1: <file name="LICENSE">\nMIT.*<file name="standard input">\nSix weeks\n<\/file>\n\nSum up\n$/s,
    )
  })

  test('fails when the answer does', async () => {
    const { code, stdout, stderr } = await run(['ask', '--json', 'fail'], await signIn())
    expect([code, JSON.parse(stdout).status]).toEqual([1, 'error'])
    expect(stderr).toContain(JSON.parse(stdout).error.code)
  })

  test('prints no control character, and keeps them all in JSON', async () => {
    const user = await signIn()
    const [plain, json] = await Promise.all([run(['ask', 'escapes'], user), run(['ask', '--json', 'escapes'], user)])
    expect(plain.stdout).toBe('a�[2J�]52;c;aGk=��31m�z\n')
    expect(json.stdout).not.toMatch(/[^\P{Cc}\n]/u)
    expect(JSON.parse(json.stdout).text).toBe(ESCAPES)
  })

  test('denies a call when it has no terminal to ask at', async () => {
    const { code, stdout, stderr } = await run(['ask', 'refund'], await signIn())
    expect([code, stdout]).toEqual([0, 'Settled\n'])
    expect(stderr).toContain('tool shop__refund: denied')
  })

  test('stops the answer on Ctrl-C', async ({ expect }) => {
    const { env, answers } = await signIn()
    const asking = launch(['ask', 'hang'], { env, input: '' })
    await expect.poll(() => asking.stdout).toBe('Begun')
    asking.child.kill('SIGINT')
    expect((await asking.exited).code).toBe(130)
    expect(await answers()).toMatchObject([{ reason: 'cancelled' }])
  })
})

describe('chat', () => {
  test('parts the text around a call, and says how to go on only with a session that exists', async () => {
    const { env } = await signIn()
    const chat = (...flags) => run(['chat', '--url', stack.url, ...flags], { env, input: 'look\ny\n' })
    const { stdout, stderr } = await chat()
    expect(stdout).toBe('Let me look.\n\nSettled\n')
    expect(stderr).toContain(`To go on: millrace chat --url ${stack.url} --session `)
    expect((await chat('--session', 'none')).stderr).not.toContain('To go on')
  })

  test('offers a fresh answer after an interrupted one', async () => {
    replies.breaks = (reply) => {
      replies.breaks = (again) => again.text('Whole').finish()
      reply.text('Half').end()
    }
    const { stdout, stderr } = await run(['chat'], { ...(await signIn()), input: 'breaks\n/retry\n' })
    expect([stdout, stderr]).toEqual(['Half\nWhole\n', expect.stringContaining('Type /retry')])
    expect(stderr).toContain('The call to the model failed. Trying again…')
  })

  test('keeps a session until /new, and asks for approvals', async () => {
    const { env } = await signIn()
    const { code, stdout, stderr } = await run(['chat'], { env, input: 'a\nb\nrefund\ny\nrefund\n\n/new\nc\n' })
    expect([code, stdout]).toEqual([0, '1: a\n2: b\nSettled\nSettled\n1: c\n'])
    expect(stderr.match(/failed|denied/g)).toEqual(['failed', 'denied'])
    expect(stderr).not.toMatch(/[^\P{Cc}\n]/u)
  })

  test.skipIf(!script)('at a terminal, Ctrl-C stops the answer and typing ahead approves nothing', async () => {
    const { env, answers } = await signIn()
    const command = [script, '-qec', `'${process.execPath}' '${main}' chat`, '/dev/null']
    const chat = launch([], { env: { ...env, TERM: 'xterm' }, command })
    onTestFinished(() => void chat.child.kill('SIGKILL'))
    async function typeAfter(shown, keys) {
      await expect.poll(() => chat.stdout).toMatch(shown)
      chat.child.stdin.write(keys)
    }
    await typeAfter(/> /, 'hang\r')
    await typeAfter(/Begun/, '\x03')
    const { promise: typedAhead, resolve } = Promise.withResolvers()
    replies.slow = (reply) => typedAhead.then(() => replies.refund(reply))
    await typeAfter(/Stopped\.[\s\S]*> /, 'slow\r')
    await expect.poll(answers).toHaveLength(2)
    chat.child.stdin.write('yes\r')
    await expect.poll(() => chat.stdout).toContain('yes')
    resolve()
    await typeAfter(/\[y\/N\]/, 'n\r')
    await typeAfter(/3: yes[\s\S]*> /, '\x04')

    expect((await chat.exited).code).toBe(0)
    expect(await answers()).toMatchObject([{ reason: 'cancelled' }, { tools: [{ status: 'denied' }] }, {}])
  })
})
