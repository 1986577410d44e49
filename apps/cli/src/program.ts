import { Command } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }

/** Each command's code is loaded only when it runs, so that `ask` never waits for a database driver. */
export async function runCommand(): Promise<void> {
  const program = new Command('millrace').description(manifest.description).version(manifest.version)
  program
    .command('start')
    .description('run the chat API and the relay on this machine, with no setup')
    .action(async () => (await import('./commands/start.ts')).start())
  await program.parseAsync()
}
