import { visibleJson } from '@millrace/protocol'
import { type ClientOptions, createClient, describeFailure, findConnection } from '../connection.ts'
import { readAttachment, toAttachment } from '../terminal/attachments.ts'
import { readPipedInput } from '../terminal/piped-input.ts'
import { Prompter } from '../terminal/prompter.ts'
import { type Approver, Turn } from '../terminal/turn.ts'

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130

export async function ask(
  words: string[],
  options: ClientOptions & { json?: boolean; attach?: string[] },
): Promise<void> {
  const connection = findConnection(options.url)
  const question = words.join(' ').replace(/^-$/, '')
  const attachments = await Promise.all((options.attach ?? []).map(readAttachment))
  const piped = await readPipedInput(question !== '' || attachments.length > 0)
  if (typeof piped !== 'string') attachments.push(toAttachment('standard input', piped))
  const message = [question, typeof piped === 'string' && piped].filter(Boolean).join('\n\n')
  if (!message.trim() && attachments.length === 0)
    throw new Error('Give a question, as in: millrace ask "How do I resume a stream?"')

  const turn = new Turn(createClient(connection), !options.json)
  const interrupt = (): void => turn.interrupt()
  process.on('SIGINT', interrupt)
  // The reader has left, as `head` does.
  process.stdout.on('error', () => turn.wasInterrupted || interrupt())
  const prompter = process.stdin.isTTY ? new Prompter(interrupt) : undefined
  try {
    const request = {
      message,
      ...(attachments.length > 0 && { attachments }),
      assistant: options.assistant,
      model: options.model,
      sessionId: options.session,
    }
    const answer = await turn.run(request, prompter?.approve ?? deny, prompter?.paste)
    if (options.json) console.log(visibleJson(answer))
    if (answer.error?.code === 'interrupted') console.error('Run the command again for a fresh answer.')
    process.exitCode = turn.wasInterrupted ? INTERRUPTED : Number(answer.status !== 'done')
  } catch (error) {
    throw new Error(describeFailure(error, connection))
  } finally {
    prompter?.close()
  }
}

const deny: Approver = async () => {
  console.error('There is no terminal to ask for approval, so the call is denied.')
  return false
}
