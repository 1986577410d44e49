import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { addAdmin } from './admin/program.ts'
import { oneLine } from './terminal/printable.ts'

const URL_HELP = 'an API or a relay (default: MILLRACE_URL, or the "millrace start" of this folder)'

/** Each command's code is loaded only when it runs, so that `ask` never waits for a database driver. */
export async function runCommand(): Promise<void> {
  const program = new Command('millrace').description(manifest.description).version(manifest.version).helpCommand(false)
  addServers(program.commandsGroup('Run:'))
  addClients(program.commandsGroup('Talk:'))
  addTools(program.commandsGroup('Administer:'))
  addAdmin(
    program.command('admin').description('report usage, read feedback and the audit, and block, hold or erase a user'),
  )
  addDocuments(program.command('documents').description('add, list and remove the documents of a collection'))
  try {
    await program.parseAsync()
  } catch (error) {
    console.error(oneLine((error as Error).message))
    process.exitCode = 1
  }
}

function addServers(program: Command): void {
  program
    .command('start')
    .description('run the chat API and the relay on this machine, with no setup')
    .action(async () => {
      // A SIGHUP must not end the process while its code loads. The settings are read after that.
      process.on('SIGHUP', () => {})
      const { start } = await import('./commands/start.ts')
      start()
    })
  program
    .command('api')
    .description('run the chat API')
    .action(async () => void (await import('@millrace/chat-api/src/main.ts')))
  program
    .command('relay')
    .description('run the site relay')
    .action(async () => void (await import('@millrace/site-relay/src/main.ts')))
}

function addClients(program: Command): void {
  const addClient = (name: string): Command =>
    program
      .command(name)
      .option('--url <url>', URL_HELP)
      .option('--assistant <name>', "an assistant other than the session's, or the server's default")
      .option('--model <name>', "a model other than the server's default")
      .option('--session <id>', 'continue this session')
      .addHelpText(
        'after',
        '\nThe token is MILLRACE_TOKEN, that of "millrace login", or one signed as "millrace token" does.',
      )
  addClient('ask')
    .description('stream one answer to standard output')
    .argument('[question...]', 'the question; piped input is added to it')
    .option('--attach <file>', 'a document or an image; may be repeated', (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option('--json', 'print the finished answer as one JSON object')
    .action(async (words, options) => (await import('./commands/ask.ts')).ask(words, options))
  addClient('chat')
    .description('hold a conversation')
    .action(async (options) => (await import('./commands/chat.ts')).chat(options))
  program
    .command('login')
    .description('sign in to a server, through its issuer')
    .option('--url <url>', URL_HELP)
    .addOption(new Option('--device', 'only by a code, on any device').conflicts(['browser', 'port']))
    .option('--browser', 'only in a browser on this machine')
    .option('--port <number>', 'the port that the browser comes back to (default: a free one)', numberUpTo(65_535))
    .option('--client-id <id>', "the command's id at the issuer (default: the one that the server names)")
    .action(async (options) => (await import('./commands/login.ts')).login(options))
  program
    .command('logout')
    .description('sign out of a server')
    .option('--url <url>', URL_HELP)
    .action(async (options) => (await import('./commands/login.ts')).logout(options))
  program
    .command('sign-in')
    .description('sign in to a tool server, or list your sign-ins')
    .argument('[server]', "the server's name")
    .option('--url <url>', URL_HELP)
    .option('--revoke', 'sign out of it')
    .action(async (server, options) => (await import('./commands/sign-in.ts')).signIn(server, options))
}

function addTools(program: Command): void {
  program
    .command('token')
    .description('print a token, signed with MILLRACE_AUTH_SECRET or the secret of "millrace start"')
    .option('--user <name>', 'the user (default: the one that "millrace start" signs in)')
    .option('--tenant <name>', 'the tenant')
    .option('--scope <names...>', 'the scopes (default: those that are required)')
    .option('--group <names...>', "the user's groups")
    .option('--hours <number>', 'how long it lasts', numberUpTo(87_600), 24)
    .action(async (options) => (await import('./commands/token.ts')).token(options))
  program
    .command('keygen')
    .description("write a site's private key, and print its public key")
    .argument('[file]', 'a new file for the private key', 'site-key.pem')
    .action(async (file) => (await import('./commands/keygen.ts')).keygen(file))
  program
    .command('rotate-key')
    .description('replace the key with which the API signs')
    .option('--revoke', 'also withdraw the old keys at once, as after a leak')
    .action(async (options) => (await import('./commands/rotate-key.ts')).rotateKey(options))
  program
    .command('check')
    .description('validate the settings, and try what they point at')
    .addArgument(new Argument('[command]', 'whose settings').choices(['start', 'api', 'relay']))
    .action(async (command) => (await import('./commands/check.ts')).check(command))
  program
    .command('doctor')
    .description('find what breaks streams on the way to an API')
    .argument('<url>', 'the address that clients use')
    .option('--seconds <number>', 'how long to hold a quiet stream (default: past one heartbeat)', numberUpTo(300))
    .action(async (url, options) => (await import('./commands/doctor.ts')).doctor(url, options))
  program
    .command('copy-store')
    .description('copy the SQLite store in MILLRACE_DATA_DIR into the empty database at DATABASE_URL')
    .action(async () => (await import('./commands/copy-store.ts')).copyStore())
  program
    .command('move-users')
    .description("give users' sessions and usage to their new ids, in the store that the API's settings name")
    .argument('[ids...]', "one user's old id and new id")
    .option('--csv <file>', 'many users, in the columns "from", "to" and perhaps "tenant"')
    .option('--tenant <name>', 'the tenant', '')
    .action(async (ids, options) => (await import('./commands/move-users.ts')).moveUsers(ids, options))
}

function addDocuments(documents: Command): void {
  const load = () => import('./commands/documents.ts')
  const command = (usage: string, description: string): Command =>
    documents.command(usage).description(description).option('--url <url>', URL_HELP)
  command('add <collection> <files...>', 'add or replace files, or all the documents in folders')
    .option('--into <folder>', 'the folder within the collection')
    .option('--no-wait', 'do not wait until they are indexed')
    .action(async (collection, files, options) => (await load()).add(collection, files, options))
  command('list [collection]', "list the collections, or one collection's files with their states").action(
    async (collection, options) => (await load()).list(collection, options),
  )
  command('remove <collection> <paths...>', 'remove files').action(async (collection, paths, options) =>
    (await load()).remove(collection, paths, options),
  )
}

function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`It must be a number above 0 and at most ${most}.`)
  }
}
