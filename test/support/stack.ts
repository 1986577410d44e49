import { makeFolder } from './folders.ts'
import { startProvider } from './mock-provider.ts'
import { reservePort } from './ports.ts'
import { startApi, startRelay } from './programs.ts'
import { createUser } from './user.ts'

/**
 * A mock provider, the API on a new SQLite store, and the relay in front. `env` and `config` are the API's, and may be
 * functions of the provider. `offline` leaves the provider unset, and `relay: false` leaves the relay out.
 */
export async function startStack({ env = {}, config, script, offline = false, relay = {} } = {}) {
  const provider = await startProvider(script)
  const data = makeFolder()
  const resolve = (setting) => (typeof setting === 'function' ? setting(provider) : setting)
  const settings = resolve(config)
  const providerEnv = offline || settings?.providers ? {} : provider.env
  const apiOptions = (more) => ({
    env: { ...providerEnv, MILLRACE_DATA_DIR: data.path, ...resolve(env), ...more },
    config: settings,
  })
  const others = []
  const stack = {
    provider,
    dataDir: data.path,
    api: await startApi(apiOptions({ PORT: await reservePort() })),
    user: (claims) => createUser(stack.url, claims),
    /** Ends the API, if it still runs, and starts it again on the same port and store. */
    async restartApi(signal = 'SIGKILL') {
      await stack.api.close(signal)
      stack.api = await startApi(apiOptions({ PORT: stack.api.port }))
    },
    /** Another instance, for a stack with `DATABASE_URL`. */
    async addApi() {
      others.push(await startApi(apiOptions()))
      return others.at(-1)
    },
    async close() {
      await Promise.all([stack.api, stack.relay, ...others].map((program) => program?.close()))
      await provider.close()
      data.close()
    },
  }
  try {
    if (relay) stack.relay = await startRelay(stack.api.url, relay)
  } catch (error) {
    await stack.close()
    throw error
  }
  stack.url = (stack.relay ?? stack.api).url
  return stack
}
