import { initdb, startPostgres } from './postgres.ts'

/** One server for the whole run, in which each suite makes its own databases. */
export default async function setup(project) {
  const server = initdb && (await startPostgres())
  project.provide('postgresUrl', server?.url)
  return () => server?.close()
}
