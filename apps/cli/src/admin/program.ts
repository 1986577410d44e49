import { type Command, Option } from 'commander'

const commands = () => import('./commands.ts')

export function addAdmin(admin: Command): void {
  const add = (name: string, description: string): Command =>
    admin
      .command(name)
      .description(description)
      .option('--url <url>', 'act through this API or relay, as the administrator whose token is MILLRACE_TOKEN')
      .addOption(new Option('--tenant <name>', 'the tenant, when acting on the store itself').conflicts('url'))
      .addHelpText('after', "\nWithout --url or MILLRACE_URL it acts on the store that the API's settings name.")
  const addReport = (name: string, description: string): Command =>
    add(name, description)
      .option('--from <day>', 'the first day in UTC, such as 2027-01-01')
      .option('--to <day>', 'the last day')
      .option('--json', 'print JSON')
  const addList = (name: string, description: string): Command =>
    addReport(name, description).option('--limit <number>', 'print only the newest')
  const addForUser = (name: string, description: string): Command =>
    add(name, description).argument('<user>', "the user's id, as in the usage report")

  addReport('usage', 'report usage and cost, by default for this month')
    .option('--by <names...>', 'any of user, group, assistant, model and day')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .action(async (options) => (await commands()).usage(options))
  addList('feedback', 'list ratings, each with its question and answer')
    .option('--rating <up|down>', 'only these')
    .action(async (options) => (await commands()).feedback(options))
  addList('audit', 'print the audit trail, newest first')
    .option('--user <id>', 'only the rows about this user')
    .option('--action <name>', 'only this action, such as tool.approved')
    .action(async (options) => (await commands()).audit(options))
  add('status', 'show the state of models, tool servers and collections (needs --url)').action(async (options) =>
    (await commands()).status(options),
  )
  addForUser('export', "print a user's data as JSON").action(async (user, options) =>
    (await commands()).exportUser(user, options),
  )
  for (const [name, description] of [
    ['user', 'show whether a user is blocked or held, and what is kept of theirs'],
    ['erase', "erase a user's sessions"],
    ['block', 'refuse a user, and end their streams and answers'],
    ['unblock', 'lift a block'],
    ['hold', "keep all of a user's data from being destroyed"],
    ['release', 'lift a hold, and destroy what was erased during it'],
  ] as const) {
    addForUser(name, description).action(async (user, options) => (await commands()).actOnUser(name, user, options))
  }
}
