// Settings that several cases give their lab.
import { join } from 'node:path'
import { startLink } from '../../support/link.ts'
import { startApi } from '../../support/programs.ts'
import { startAnthropic } from './anthropic.ts'

const HOST = join(import.meta.dirname, 'host.ts')

/** Node runs the first script that it is given, so the host takes the server's place. */
export const inLibrary = () => ({
  start: (options) => startApi({ ...options, nodeFlags: [...options.nodeFlags, HOST] }),
})

export const withAnthropic = async ({ scope }) => ({ mock: await scope.own(startAnthropic()) })

/** The relay reaches the API over `lab.api.link`, which can be cut. The bystander goes around it. */
export const overLink = ({ scope }) => ({
  async start(options) {
    const api = await startApi(options)
    const link = await scope.own(startLink(api.port))
    return { ...api, link, url: link.url, directUrl: api.url }
  },
})
