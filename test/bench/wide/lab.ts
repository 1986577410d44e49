import { createUser } from '../../support/user.ts'
import { Connection } from '../rig/connection.ts'
import { launchBoth } from '../rig/millrace.ts'
import { ask, protocols } from '../rig/protocols.ts'
import { startBystander } from './bystander.ts'

/** One caller does here what many would, so the limits on each caller are lifted. */
const LIMITS = { questionsPerMinute: 1_000_000, streams: 2000 }
const RELAY_LIMITS = { maxStreamsPerUser: 2000, requestsPerSecondPerUser: 20_000 }

export const SHORT = { tokens: 20 }

const ENDING = protocols.millrace.read({ event: 'done' })

export const responses = {
  path: '/v1/responses',
  body: (input) => ({ input, stream: true }),
  read: ({ event, data }) =>
    event === 'response.output_text.delta' ? JSON.parse(data).delta : event === 'response.completed' && ENDING,
}

/** Relay and API for one case, with the first user as its caller. `env` and `config` are the API's. */
export async function startLab(rig, scope, label, { env, config, start, relayEnv, ca, mock = rig.mock } = {}) {
  const bystander = await scope.own(startBystander())
  const apiConfig = { ...bystander.config, limits: LIMITS, ...config }
  const programs = await launchBoth({ ...rig, mock }, scope, {
    label,
    api: { env, start, config: apiConfig },
    relay: { env: relayEnv, config: { relay: RELAY_LIMITS } },
  })
  const [token] = rig.issuer.tokens
  const connect = () => new Connection({ url: programs.url, ca })
  return {
    ...programs,
    bystander,
    ca,
    config: apiConfig,
    mock,
    scope,
    token,
    adminToken: await rig.issuer.sign(0, { scope: 'admin' }),
    connect,
    user: await createUser(programs.url, {}, token),
    /** Resolves with the checked answer. `plan` is as for `Answer`, and `fields(answer)` go into the request. */
    async ask(plan, { protocol, fields } = {}) {
      using connection = connect()
      const answer = mock.plan(plan)
      await ask(connection, answer, { token, protocol, fields: fields?.(answer) })
      return answer
    },
  }
}
