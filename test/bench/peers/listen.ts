/** Listens as Millrace does, and prints the port for the benchmark to read. */
export function listen(server) {
  server.keepAliveTimeout = 75_000
  server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () => console.log(server.address().port))
}
