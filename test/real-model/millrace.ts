import { makeFolder } from '../support/folders.ts'
import { reservePort } from '../support/ports.ts'
import { startApi, startRelay } from '../support/programs.ts'
import { createUser } from '../support/user.ts'

/** The API on a new store, behind the relay. The model is named as in the README: by its address and nothing more. */
export async function startMillrace({ url, model }, { env, config } = {}) {
  const data = makeFolder()
  const options = {
    env: {
      OPENAI_BASE_URL: url,
      MILLRACE_MODEL: model,
      MILLRACE_DATA_DIR: data.path,
      PORT: await reservePort(),
      ...env,
    },
    config,
  }
  let api = await startApi(options)
  const relay = await startRelay(api.url)
  return {
    url: relay.url,
    user: await createUser(relay.url),
    async killAndRestartApi() {
      await api.close('SIGKILL')
      api = await startApi(options)
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([api.close(), relay.close()])
      data.close()
    },
  }
}

/** Keeps each call short, and has a model that reasons answer at once. */
export const briefConfig = ({ url, model, reasons }, maxOutputTokens) => ({
  limits: { questionsPerMinute: 10_000 },
  providers: { local: { url } },
  models: { [model]: { maxOutputTokens, systemPrompt: reasons ? 'Be brief. /no_think' : 'Be brief.' } },
})
