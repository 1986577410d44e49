import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, RefusalError, type SignIn } from '@millrace/protocol/client'
import { oneLine } from './printable.ts'

/** Reads what the browser's last page shows. Undefined where there is no more input, or after an abort. */
export type Paster = (signal: AbortSignal) => Promise<string | undefined>

const CHECK_MS = 1000

/**
 * Shows a sign-in's address, and waits until the user pastes its outcome or `isOver` finds it finished on another
 * device. An empty line gives up.
 */
export async function awaitSignIn(
  client: Client,
  { url, paste, isOver }: { url: string; paste: Paster | undefined; isOver(): Promise<boolean> },
  stop: AbortSignal,
): Promise<SignIn | 'elsewhere' | 'declined'> {
  console.error(`To sign in, open this on any device:\n${oneLine(url)}`)
  const done = new AbortController()
  const signal = AbortSignal.any([stop, done.signal])
  async function watch(): Promise<'elsewhere'> {
    while (!signal.aborted) {
      await sleep(CHECK_MS, undefined, { signal }).catch(() => {})
      if (signal.aborted || (await isOver().catch(() => false))) break
    }
    return 'elsewhere'
  }
  const watching = watch()
  try {
    for (;;) {
      const line = await Promise.race([paste?.(signal), watching.then(() => undefined)])
      if (line === undefined) return await watching
      if (line.trim() === '') return 'declined'
      try {
        return await client.finishSignIn(line)
      } catch (error) {
        if (!(error instanceof RefusalError)) throw error
        console.error(oneLine(error.message))
      }
    }
  } finally {
    done.abort()
  }
}
