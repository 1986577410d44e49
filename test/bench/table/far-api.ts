import { setTimeout as sleep } from 'node:timers/promises'
import { makeCertificate } from '../../support/certificates.ts'
import { makeFolder } from '../../support/folders.ts'
import { Connection } from '../rig/connection.ts'
import { median } from '../rig/figures.ts'
import { PACE_MS } from '../rig/load.ts'
import { launchApi } from '../rig/millrace.ts'
import { timeFirstToken } from '../rig/protocols.ts'
import { startSlowLink } from '../rig/slow-link.ts'
import { requireProgram } from './install.ts'
import { startNginx } from './peers.ts'

export const ONE_WAY_MS = 40
export const PAUSE_SECONDS = 2
export const CROWD = 100
const REPEATS = 3
/** For the relay to see that its connections have closed. */
const NOTICE_MS = 50

/**
 * A relay, a slow link, an nginx that ends TLS, and the API. nginx offers both HTTP/2 and HTTP/1.1, so the relay
 * chooses. `startRelay(upstreamUrl, env)` starts the contender.
 */
export async function startBeforeFarApi(rig, scope, startRelay) {
  requireProgram('openssl')
  const folder = await scope.own(makeFolder())
  const certificate = makeCertificate(folder.path)
  const api = await scope.own(launchApi(rig))
  const nginx = await scope.own(startNginx(scope, api.url, { certificate }))
  const link = await scope.own(startSlowLink(nginx.port, ONE_WAY_MS))
  const env = { NODE_EXTRA_CA_CERTS: certificate.certFile }
  return { ...(await scope.own(startRelay(`https://127.0.0.1:${link.port}`, env))), link }
}

/** The first token across the link: with no connection open, with one just used, after a pause, and in a crowd. */
export const acrossSlowLink = {
  hasNoColdRound: true,
  async warmUp(rig, target) {
    for (let repeat = 0; repeat < REPEATS; repeat++) await askAtOnce(rig, target, CROWD)
  },
  async measure(rig, target) {
    const askAlone = () => askAtOnce(rig, target, 1)
    const [cold, warm] = [[], []]
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      target.link.closeConnections()
      await sleep(NOTICE_MS)
      cold.push(await askAlone())
      warm.push(await askAlone())
    }
    await sleep(PAUSE_SECONDS * 1000)
    const afterPauseMs = await askAlone()
    // The first crowd finds one connection open, and the second finds those that the first has left.
    const crowdMs = await askAtOnce(rig, target, CROWD)
    const secondCrowdMs = await askAtOnce(rig, target, CROWD)
    return { coldMs: median(cold), warmMs: median(warm), afterPauseMs, crowdMs, secondCrowdMs }
  },
}

/** Gives the median wait for a first token. */
async function askAtOnce({ mock, issuer }, target, count) {
  const askOne = async () => {
    using connection = new Connection(target)
    await connection.opened()
    return await timeFirstToken(connection, mock.plan({ tokens: 3, paceMs: PACE_MS }), { token: issuer.nextToken() })
  }
  return median(await Promise.all(Array.from({ length: count }, askOne)))
}
