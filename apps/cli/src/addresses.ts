export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)
}

/** Whether what is sent to this address stays hidden from the network. */
export function isPrivateWay(url: URL): boolean {
  return url.protocol === 'https:' || isLoopback(url)
}
