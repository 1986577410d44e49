#!/usr/bin/env node
import { parseArgs } from 'node:util'
import manifest from '../package.json' with { type: 'json' }

const usage = `Usage: millrace-relay [--version] [--help]

${manifest.description}.
Its settings are variables: at least MILLRACE_UPSTREAM_URL, MILLRACE_AUTH_ISSUER and MILLRACE_AUTH_AUDIENCE.`

const { values } = parseArgs({ strict: false })
if (values.version) console.log(manifest.version)
else if (values.help) console.log(usage)
else if (process.argv.length === 2) void import('./main.ts')
else {
  console.error(usage)
  process.exitCode = 1
}
