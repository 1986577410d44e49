import { isUtf8 } from 'node:buffer'
import { parseDocument } from 'yaml'
import { readSettingFile, SettingsError } from './settings-error.ts'

/** Both programs may share one file, so each accepts the other's sections. */
const sectionNames = [
  'auth',
  'sites',
  'relay',
  'providers',
  'models',
  'mcpServers',
  'documents',
  'tools',
  'limits',
  'budgets',
  'retention',
  'shutdown',
] as const

export type SectionName = (typeof sectionNames)[number]

/** Reads YAML, of which JSON is a subset. No message quotes the file, since it may hold keys. */
export function readConfigFile(path: string): Partial<Record<SectionName, unknown>> {
  const fault = (what: string): SettingsError => new SettingsError(`MILLRACE_CONFIG: ${path} ${what}`)
  const bytes = readSettingFile('MILLRACE_CONFIG', path)
  if (!isUtf8(bytes) || bytes.includes(0)) throw fault('is not UTF-8 text; save it as UTF-8')

  const document = parseDocument(new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n'), { merge: true })
  const [error] = [...document.errors, ...document.warnings]
  if (error) {
    const cause = error.code.toLowerCase().replaceAll('_', ' ')
    throw fault(`is not valid YAML or JSON at line ${error.linePos?.[0].line} (${cause})`)
  }
  let sections: unknown
  try {
    sections = document.toJS() ?? {}
  } catch {
    throw fault('has an alias (*name) that cannot be resolved; put text that starts with * in quotes')
  }
  if (typeof sections !== 'object' || sections === null || Array.isArray(sections)) {
    throw fault('must hold named sections, such as "auth:"')
  }
  const unknown = Object.keys(sections).find((key) => !sectionNames.includes(key as SectionName))
  if (unknown !== undefined) {
    throw fault(`has an unknown section ${JSON.stringify(unknown.slice(0, 40))}; known are ${sectionNames.join(', ')}`)
  }
  return sections
}
