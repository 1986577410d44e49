import { isUtf8 } from 'node:buffer'
import stripJsonComments from 'strip-json-comments'
import { parseDocument } from 'yaml'
import { findMistake, ODD_SPACE, oddSpace } from './config-mistakes.ts'
import { didYouMean } from './near-miss.ts'
import { SettingsError } from './settings-error.ts'

/** Both programs may share one file, so each accepts the other's sections. */
export const sectionNames = [
  'auth',
  'sites',
  'relay',
  'providers',
  'models',
  'assistants',
  'mcpServers',
  'documents',
  'search',
  'tools',
  'limits',
  'budgets',
  'retention',
  'admin',
  'audit',
  'keys',
  'shutdown',
] as const

export type SectionName = (typeof sectionNames)[number]

export type Sections = Partial<Record<SectionName, unknown>>

/** Values that people write bare, and that YAML takes for its own syntax. */
const needsQuotes: [line: RegExp, value: string][] = [
  [/([:,-] +|[[,])@/, 'a value that starts with @'],
  [/: +\{\{/, 'a value that starts with {{'],
  [/(^|\s)[[{][^"']*\$\{/, 'a variable inside brackets'],
  [/^[\s-]*\w+: +[^"'[{#]+: /, 'a value that holds a colon and a space'],
]

/** Reads YAML, of which JSON is a subset. No message quotes the file, since it may hold keys. */
export function parseConfigFile(path: string, bytes: Uint8Array): Sections {
  const fault = (what: string): SettingsError => new SettingsError(`MILLRACE_CONFIG: ${path} ${what}`)
  if (!isUtf8(bytes) || bytes.includes(0)) throw fault('is not UTF-8 text; save it as UTF-8')

  const text = withoutJsonComments(new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n'))
  if (/^\s*```/.test(text)) throw fault('starts with a Markdown fence; remove the lines with ```')
  const document = parseDocument(text, { merge: true })
  const mistake = findMistake(document, text)
  if (mistake) throw fault(`at line ${text.slice(0, mistake.offset).split('\n').length} ${mistake.cause}`)
  const [error] = [...document.errors, ...document.warnings]
  if (error) {
    const line = error.linePos?.[0].line ?? 1
    const written = text.split('\n')[line - 1] ?? ''
    if (oddSpace.test(written)) throw fault(`at line ${line} ${ODD_SPACE}`)
    const cause = error.code.toLowerCase().replaceAll('_', ' ')
    const advice = needsQuotes.find(([pattern]) => pattern.test(written))?.[1]
    throw fault(`is not valid YAML or JSON at line ${line} (${cause})${advice ? `; ${advice} needs quotes` : ''}`)
  }
  let sections: unknown
  try {
    sections = document.toJS() ?? {}
    // Throws for an alias that contains itself.
    JSON.stringify(sections)
  } catch {
    throw fault('has an alias (*name) that cannot be resolved; put text that starts with * in quotes')
  }
  if (typeof sections !== 'object' || sections === null || Array.isArray(sections)) {
    throw fault('must hold named sections, such as "auth:"')
  }
  const unknown = Object.keys(sections).find((key) => !sectionNames.includes(key as SectionName))
  if (unknown !== undefined) {
    const advice = didYouMean(unknown, sectionNames) || `; known are ${sectionNames.join(', ')}`
    throw fault(`has an unknown section ${JSON.stringify(unknown.slice(0, 40))}${advice}`)
  }
  return sections
}

/** Blanks out the comments of JSON as editors allow it, which YAML would take for text. Any other text stays as it is. */
function withoutJsonComments(text: string): string {
  const json = stripJsonComments(text, { trailingCommas: true })
  try {
    JSON.parse(json.trim() || '{}')
    return json
  } catch {
    return text
  }
}
