import type { Attachment } from '@millrace/protocol'
import { type AskRequest, RefusalError } from '@millrace/protocol/client'
import { type ClientOptions, createClient, describeFailure, findConnection } from '../connection.ts'
import { readAttachment } from '../terminal/attachments.ts'
import { oneLine } from '../terminal/printable.ts'
import { Prompter } from '../terminal/prompter.ts'
import { Turn } from '../terminal/turn.ts'

export async function chat(options: ClientOptions): Promise<void> {
  const connection = findConnection(options.url)
  const client = createClient(connection)
  let sessionId = options.session
  let sessionExists = false
  let lastAnswerId: string | undefined
  const attachments: Attachment[] = []
  let turn: Turn | undefined
  const interrupt = (): void => (turn ? turn.interrupt() : prompter.close())
  const prompter = new Prompter(interrupt)
  process.on('SIGINT', interrupt)
  process.stdout.on('error', () => process.exit(1))
  if (process.stdin.isTTY)
    console.error('Ctrl-C stops an answer, /attach FILE adds a file, /new starts another session, and Ctrl-D leaves.')

  for (let line = await prompter.question(); line !== undefined; line = await prompter.question()) {
    if (line.trim() === '/new') sessionId = lastAnswerId = undefined
    else if (line.trim() === '/retry' && lastAnswerId) await answer({ retry: lastAnswerId })
    else if (line.trim() === '/retry') console.error('There is no answer to retry yet.')
    else if (/^\s*\/attach\s/.test(line)) await attach(line.trim().slice('/attach'.length).trim())
    else if (line.trim())
      await answer({ message: line, ...(attachments.length > 0 && { attachments: attachments.splice(0) }) })
  }
  if (sessionId && sessionExists) {
    const command = commandFor({ url: options.url && connection.url, model: options.model, session: sessionId })
    console.error(`\n${oneLine(`To go on: ${command}`)}`)
  }

  /** A path that is dragged into a terminal arrives in quotes, or with its spaces escaped. */
  async function attach(path: string): Promise<void> {
    try {
      attachments.push(await readAttachment(path.replace(/^(["'])(.*)\1$/, '$2').replaceAll('\\ ', ' ')))
      console.error('The file goes with your next question.')
    } catch (error) {
      console.error(oneLine((error as Error).message))
    }
  }

  async function answer(request: AskRequest): Promise<void> {
    turn = new Turn(client)
    try {
      const answer = await turn.run(
        { ...request, sessionId, assistant: options.assistant, model: options.model },
        prompter.approve,
        prompter.paste,
      )
      sessionId = answer.sessionId || sessionId
      sessionExists ||= answer.sessionId !== ''
      lastAnswerId = answer.answerId || lastAnswerId
      if (answer.error?.code === 'interrupted') console.error('Type /retry for a fresh answer.')
      if (answer.status === 'error') process.exitCode = 1
    } catch (error) {
      if (error instanceof RefusalError && error.code === 'not_found') sessionExists = false
      console.error(oneLine(describeFailure(error, connection)))
      process.exitCode = 1
    } finally {
      turn = undefined
    }
  }
}

function commandFor(options: Record<string, string | undefined>): string {
  const flags = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, shellWord(value)] : []))
  return ['millrace chat', ...flags].join(' ')
}

function shellWord(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
}
