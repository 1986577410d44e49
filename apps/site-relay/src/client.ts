import type { IncomingMessage } from 'node:http'
import { BlockList, isIP, isIPv6 } from 'node:net'
import type { TLSSocket } from 'node:tls'

/** Where a request really came from, and how. */
export interface Client {
  address: string
  protocol: 'http' | 'https'
}

/** Forwarding headers count only when one of `trustedProxies` sent them. */
export function createClientFinder(trustedProxies: string[]): (request: IncomingMessage) => Client {
  const trusted = new BlockList()
  for (const range of trustedProxies) {
    const [address = '', prefix = isIPv6(address) ? 128 : 32] = range.split('/')
    trusted.addSubnet(address, Number(prefix), familyOf(address))
  }
  const isTrusted = (address: string): boolean => trustedProxies.length > 0 && trusted.check(address, familyOf(address))

  return ({ socket, headers }) => {
    let address = socket.remoteAddress?.replace(/^::ffff:(?=\d+\.)/, '') ?? ''
    const protocol = (socket as TLSSocket).encrypted ? 'https' : 'http'
    if (!isTrusted(address)) return { address, protocol }
    // Each proxy appends its peer, so everything left of the first stranger is that stranger's own word.
    for (const hop of String(headers['x-forwarded-for']).split(',').slice(-16).reverse()) {
      if (!isIP(hop.trim()) || !isTrusted(address)) break
      address = hop.trim()
    }
    return { address, protocol: headers['x-forwarded-proto'] === 'https' ? 'https' : protocol }
  }
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4'
}
