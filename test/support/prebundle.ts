// The suite starts the built programs some 500 times, and nearly half of a start goes to finding their libraries' files.
// So the largest libraries are joined into a few files first. The programs themselves are run as they were built.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'tsdown'
import { root } from './programs.ts'

const LIBRARIES = ['kysely', 'zod', 'jose', 'undici', 'prom-client', 'hono', '@modelcontextprotocol/client']
const ENTRY = 'library:'
const outDir = join(root, 'node_modules/.cache/libraries')

/** Plain JavaScript, since loading Node's TypeScript support would take back a part of the gain. */
const hook = `
import { registerHooks } from 'node:module'

registerHooks({
  resolve(name, context, next) {
    const isJoined = ${JSON.stringify(LIBRARIES)}.includes(name) &&
      context.parentURL?.startsWith(${JSON.stringify(pathToFileURL(join(root, 'apps/')))})
    return next(isJoined ? new URL(\`./\${name}.mjs\`, import.meta.url).href : name, context)
  },
})`

/** Each entry lists its library's exports, since a bundler cannot find those of CommonJS. */
const entries = {
  name: 'entries',
  resolveId: (id) => (id.startsWith(ENTRY) ? id : undefined),
  async load(id) {
    if (!id.startsWith(ENTRY)) return
    const name = id.slice(ENTRY.length)
    return `export { ${Object.keys(await import(name)).filter((key) => /^[\w$]+$/.test(key))} } from '${name}'`
  },
}

export default async function setup() {
  await build({
    config: false,
    entry: Object.fromEntries(LIBRARIES.map((name) => [name, ENTRY + name])),
    plugins: [entries],
    outDir,
    // Another run may be using the files.
    clean: false,
    deps: { alwaysBundle: [/./] },
    fixedExtension: true,
    dts: false,
    logLevel: 'error',
  })
  writeFileSync(join(outDir, 'hook.mjs'), hook)
  process.env.MILLRACE_TEST_NODE_OPTIONS = `--import ${pathToFileURL(join(outDir, 'hook.mjs'))}`
}
