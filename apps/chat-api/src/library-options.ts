import { describeIssue, type RawSettings, readSettings, SettingsError } from '@millrace/service'
import { z } from 'zod'
import type { MillraceOptions } from './index.ts'

const callback = z.custom((value) => typeof value === 'function', 'must be a function').optional()

/** Every other option is a section of the config file, which has a schema of its own. */
const optionsSchema = z.looseObject({
  dataDir: z.string().optional(),
  databaseUrl: z.string().optional(),
  origins: z.array(z.string()).optional(),
  functions: z.array(z.unknown()).optional(),
  // `process.env` is no plain object.
  env: z.object({}).catchall(z.string().optional()).optional(),
  authenticate: callback,
  log: callback,
})

const optionNames = {
  MILLRACE_DATA_DIR: 'dataDir',
  DATABASE_URL: 'databaseUrl',
  MILLRACE_CORS_ORIGINS: 'origins',
} as const

/** The library's options as the settings that the server reads from its environment and its config file. */
export function readOptions(options: MillraceOptions): RawSettings {
  const parsed = optionsSchema.safeParse(options ?? {})
  if (!parsed.success) throw new SettingsError(describeIssue(parsed.error))
  const { dataDir, databaseUrl, authenticate, origins, functions: _, env, log, ...sections } = parsed.data
  if (authenticate && (sections.auth || sections.sites))
    throw new SettingsError('authenticate: give either this or auth, not both')
  if (!authenticate && !sections.auth && !sections.sites && !env)
    throw new SettingsError('authenticate: is required, unless auth is given')
  if (env?.DATABASE_URL?.trim() && !dataDir && !databaseUrl) {
    throw new SettingsError(
      "env: has a DATABASE_URL, which may be your app's own; give dataDir or databaseUrl to say where Millrace's tables go",
    )
  }
  const variables = {
    MILLRACE_LOG_LEVEL: log ? 'info' : 'warn',
    ...env,
    DATABASE_URL: databaseUrl,
    ...(dataDir && { MILLRACE_DATA_DIR: dataDir }),
    ...(origins && { MILLRACE_CORS_ORIGINS: origins.join() }),
  }
  // A section that is undefined leaves the config file's in place.
  const given = Object.fromEntries(Object.entries(sections).filter(([, section]) => section !== undefined))
  // In a section, `${DATABASE_URL}` is still the host's variable, and never Millrace's store.
  return { env: readSettings(variables, given).env, section: readSettings(env ?? {}, given).section }
}

/** Rewrites a refusal that names a variable for which the host gave an option. */
export function withOptionNames(error: unknown, options: MillraceOptions | undefined): unknown {
  const renamed = Object.entries(optionNames).filter(
    ([variable, option]) => options?.[option] !== undefined || options?.env?.[variable] === undefined,
  )
  if (!(error instanceof SettingsError) || !renamed.some(([variable]) => error.message.startsWith(variable)))
    return error
  return new SettingsError(
    renamed.reduce((text, [variable, option]) => text.replaceAll(variable, option), error.message),
  )
}
