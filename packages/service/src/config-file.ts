import { isUtf8 } from 'node:buffer'
import { type Document, isScalar, parseDocument, visit } from 'yaml'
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

export const PLAIN_NUMBER = 'with no thousands separator, and a dot before any decimals'

/** Text that is copied from a web page has these in place of spaces, and YAML takes them for letters. */
const oddSpace = /[\u00a0\u2007\u202f]/
/** Between two words of a value, one may be meant. */
const misplacedOddSpace = new RegExp(`(^-?|:)${oddSpace.source}|${oddSpace.source}(#|$)`)
const ODD_SPACE = 'has a non-breaking space where YAML needs an ordinary one'

/** Reads YAML, of which JSON is a subset. No message quotes the file, since it may hold keys. */
export function readConfigFile(path: string): Partial<Record<SectionName, unknown>> {
  const fault = (what: string): SettingsError => new SettingsError(`MILLRACE_CONFIG: ${path} ${what}`)
  const bytes = readSettingFile('MILLRACE_CONFIG', path)
  if (!isUtf8(bytes) || bytes.includes(0)) throw fault('is not UTF-8 text; save it as UTF-8')

  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n')
  const document = parseDocument(text, { merge: true })
  const slip = findSlip(document)
  if (slip) throw fault(`at line ${text.slice(0, slip.offset).split('\n').length} ${slip.cause}`)
  const [error] = [...document.errors, ...document.warnings]
  if (error) {
    const line = error.linePos?.[0].line ?? 1
    if (oddSpace.test(text.split('\n')[line - 1] ?? '')) throw fault(`at line ${line} ${ODD_SPACE}`)
    const cause = error.code.toLowerCase().replaceAll('_', ' ')
    throw fault(`is not valid YAML or JSON at line ${line} (${cause})`)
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
    throw fault(`has an unknown section ${JSON.stringify(unknown.slice(0, 40))}; known are ${sectionNames.join(', ')}`)
  }
  return sections
}

/** What is valid YAML, but does not mean what its writer sees. */
function findSlip(document: Document): { offset: number | undefined; cause: string } | undefined {
  let slip: ReturnType<typeof findSlip>
  visit(document, {
    // `{ tokens: 500,000 }` is `tokens: 500`, and a key `000` that has no colon.
    Pair(_, { key, value }) {
      if (value !== null || !isScalar(key) || typeof key.value !== 'number') return
      slip ??= { offset: key.range?.[0], cause: `has a comma in a number; write it ${PLAIN_NUMBER}` }
    },
    Scalar(_, { type, source = '', range }) {
      if (type === 'PLAIN' && misplacedOddSpace.test(source)) slip ??= { offset: range?.[0], cause: ODD_SPACE }
    },
  })
  return slip
}
