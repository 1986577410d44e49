// Portkey's own server. It has no setting for its address, and would relay for anyone on every interface.
// package.json holds @hono/node-server at the version in Portkey's own lockfile: with newer ones, its streaming fails.
import { Server } from 'node:http'
import { listen } from '../listen.ts'

Server.prototype.listen = function () {
  delete Server.prototype.listen
  listen(this)
  return this
}
process.argv.push('--headless')
await import('@portkey-ai/gateway/build/start-server.js')
