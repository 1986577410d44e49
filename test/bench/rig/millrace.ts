import { join } from 'node:path'
import { startApi, startRelay } from '../../support/programs.ts'
import { onContenderCore } from './machine.ts'
import { resultsFolder } from './rig.ts'

const hookFlags = ['--expose-gc', '--import', new URL('hooks.ts', import.meta.url).href]

/** `label` names the profile. A `watched` program serves metrics, and collects its garbage on SIGURG. */
async function launch({ options, issuer }, start, { label, watched, env, config }) {
  const profile = options.profile && label && join(resultsFolder, `${label}.cpuprofile`)
  const program = await start({
    config,
    prefix: onContenderCore,
    nodeFlags: [...options.nodeFlags, ...(profile || watched ? hookFlags : [])],
    env: { ...issuer.env, ...env, BENCH_PROFILE: profile || undefined, MILLRACE_METRICS_PORT: watched && '0' },
  })
  let isProfiled = false
  return {
    ...program,
    beginProfile() {
      if (profile && !isProfiled) isProfiled = program.signal('SIGUSR2')
    },
    async close(signal = isProfiled ? 'SIGTERM' : 'SIGKILL') {
      await program.close(signal)
      if (isProfiled) console.error(`Wrote ${profile}`)
    },
  }
}

export function launchApi(rig, { label, env, start = startApi, ...rest } = {}) {
  return launch(rig, start, { ...rest, label: label && `${label}.api`, env: { ...rig.mock.env, ...env } })
}

export function launchRelay(rig, upstreamUrl, { label, ...rest } = {}) {
  return launch(rig, (options) => startRelay(upstreamUrl, options), { ...rest, label: label && `${label}.relay` })
}

/** The relay in front of the API, both on the contender's core. */
export async function launchBoth(rig, scope, { api: apiOptions, relay: relayOptions, ...shared } = {}) {
  const api = await scope.own(launchApi(rig, { ...shared, ...apiOptions }))
  const relay = await scope.own(launchRelay(rig, api.url, { ...shared, ...relayOptions }))
  return {
    api,
    relay,
    url: relay.url,
    beginProfile() {
      api.beginProfile()
      relay.beginProfile()
    },
  }
}
