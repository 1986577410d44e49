import { once } from 'node:events'
import { Worker } from 'node:worker_threads'

/** Another user's stream. The API needs its `config`. Between `begin` and `end` it notes its worst token delay. */
export async function startBystander() {
  const thread = new Worker(new URL('bystander-thread.ts', import.meta.url))
  const failed = once(thread, 'error').then(([cause]) => Promise.reject(new Error('The bystander failed', { cause })))
  failed.catch(() => {})
  const reply = async () => (await Promise.race([once(thread, 'message'), failed]))[0]
  const command = (message) => {
    thread.postMessage(message)
    return reply()
  }
  const mockUrl = await reply()
  return {
    config: { providers: { bystander: { url: `${mockUrl}/v1` } }, models: { bystander: { provider: 'bystander' } } },
    async begin({ url, ca }, token) {
      await command({ url, ca, token })
      await command('forget')
    },
    /** Resolves with the worst delay in milliseconds, once its answer has been checked. */
    end: () => command('finish'),
    close: () => thread.terminate(),
  }
}
