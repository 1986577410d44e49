import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/**
 * A TCP link to a loopback port, which fails as told. Each fault is for one caller's token, so tests can share a link.
 * `requests(token)` lists the request lines that crossed.
 */
export async function startLink(port) {
  const callers = new Map()
  const connections = new Set()
  function stateOf(token) {
    if (!callers.has(token)) callers.set(token, { cuts: [], resets: new Set(), requests: [], secrets: [], state: 'up' })
    return callers.get(token)
  }

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true })
    const connection = { near, far, caller: stateOf(''), isSilent: false }
    connections.add(connection)
    near.on('data', (data) => {
      const text = data.toString('latin1')
      const line = /^(GET|POST) \S+/.exec(text)?.[0]
      if (line) connection.caller = stateOf(/^authorization: Bearer (\S+)/im.exec(text)?.[1] ?? '')
      const { caller } = connection
      if (caller.state === 'down') return near.resetAndDestroy()
      if (line) caller.requests.push(line)
      if (line && caller.resets.delete(caller.requests.length)) return near.resetAndDestroy()
      if (line) caller.secrets.push(/^x-millrace-resume: (\S+)/im.exec(text)?.[1])
      if (caller.state === 'deaf') {
        connection.isSilent = true
        near.pause()
      }
      if (!connection.isSilent) far.write(data)
      if (caller.state === 'mute') connection.isSilent = true
      if (caller.state !== 'up') caller.state = 'up'
    })
    far.on('data', (data) => {
      const { cuts } = connection.caller
      if (connection.isSilent || near.writableEnded) return
      if (cuts.length === 0 || data.length <= cuts[0]) {
        if (cuts.length > 0) cuts[0] -= data.length
        return near.write(data)
      }
      near.end(data.subarray(0, cuts.shift()))
      far.destroy()
    })
    near.on('error', () => {}).on('close', () => connection.isSilent || far.destroy())
    far.on('error', () => {}).on('close', () => connection.isSilent || near.end())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const connectionsOf = (token) => [...connections].filter(({ caller }) => caller === stateOf(token))

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: (token) => stateOf(token).requests,
    secrets: (token) => stateOf(token).secrets,
    /** Closes the connection each time that so many more bytes have come back, headers included. */
    cutAfter: (token, ...counts) => stateOf(token).cuts.push(...counts),
    /** The requests with these numbers, from 1, meet a connection that has died: none of their bytes cross. */
    resetAt: (token, ...numbers) => Object.assign(stateOf(token), { resets: new Set(numbers) }),
    reset(token) {
      for (const { near } of connectionsOf(token)) if (!near.destroyed) near.resetAndDestroy()
    },
    /** Open connections carry nothing more, and neither end is told. */
    silence(token) {
      for (const connection of connectionsOf(token)) connection.isSilent = true
    },
    /** `down` resets every request until it is `up`. `deaf` loses the next request, and `mute` its reply. */
    set: (token, state) => Object.assign(stateOf(token), { state }),
    async close() {
      for (const { near, far } of connections) for (const socket of [near, far]) socket.destroy()
      await once(server.close(), 'close')
    },
  }
}
