import type { Client } from '@millrace/protocol/client'
import { createClient, describeFailure, findConnection } from '../connection.ts'
import { oneLine } from '../terminal/printable.ts'
import { Prompter } from '../terminal/prompter.ts'
import { awaitSignIn } from '../terminal/sign-in.ts'

export async function signIn(server: string | undefined, options: { url?: string; revoke?: boolean }): Promise<void> {
  if (options.revoke && !server) throw new Error('Name the server, as in: millrace sign-in --revoke notes')
  const connection = findConnection(options.url)
  const client = createClient(connection)
  try {
    if (server) await (options.revoke ? client.revokeSignIn(server) : signInTo(client, server))
    for (const { server: name, signedIn, since } of (await client.listSignIns()).signIns) {
      if (server && name !== server) continue
      console.log(oneLine(`${name}: ${signedIn ? `signed in since ${since}` : 'not signed in'}`))
      if (server && !options.revoke && !signedIn) process.exitCode = 1
    }
  } catch (error) {
    throw new Error(describeFailure(error, connection))
  }
}

async function signInTo(client: Client, server: string): Promise<void> {
  const since = async (): Promise<string | undefined> =>
    (await client.listSignIns()).signIns.find((one) => one.server === server)?.since
  const before = await since()
  const { url, expiresAt } = await client.beginSignIn(server)
  const isOver = async (): Promise<boolean> => Date.now() > Date.parse(expiresAt) || (await since()) !== before
  const interrupted = new AbortController()
  const prompter = new Prompter(() => interrupted.abort())
  await awaitSignIn(client, { url, paste: prompter.paste, isOver }, interrupted.signal).finally(() => prompter.close())
}
