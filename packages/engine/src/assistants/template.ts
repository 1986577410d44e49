import { cut, wellFormed } from '@millrace/protocol'
import type { Caller } from '@millrace/service'

/** An assistant's instructions, cut before the first paragraph that has a variable. */
export interface Template {
  /** The same for all callers on all days, so a provider can cache it. */
  shared: string
  personal: string
}

const VARIABLE = /{{\s*([^{}]*?)\s*}}/g
const LONGEST_VALUE = 256
/** One word such as an address, or a name of up to four. Neither can end the operator's sentence and begin another. */
const PLAIN_VALUE =
  /^(?=.{1,64}$)([\p{L}\p{M}\p{N}'’@._+-]*[\p{L}\p{M}\p{N}]|[\p{L}\p{M}'’-]+( [\p{L}\p{M}'’-]+){1,3})$/u

const variables = new Map<string, (caller: Caller, date: string) => string>([
  ['user.name', ({ name }) => asData(name)],
  ['user.email', ({ email }) => asData(email)],
  ['user.id', ({ user }) => asData(user)],
  ['user.tenant', ({ tenant }) => asData(tenant)],
  ['user.groups', ({ groups }) => groups?.map(asData).join(', ') || '(none)'],
  ['date', (_, date) => date],
])

export const variableNames = [...variables.keys()]

export function findUnknownVariable(text: string): string | undefined {
  return [...text.matchAll(VARIABLE)].find(([, name = '']) => !variables.has(name))?.[0]
}

export function parseTemplate(text: string): Template {
  const first = text.search(VARIABLE)
  const at = first < 0 ? text.length : Math.max(0, text.lastIndexOf('\n\n', first))
  return { shared: text.slice(0, at).trim(), personal: text.slice(at).trim() }
}

/** One pass, so a value that looks like a variable stays as it is. */
export function fillIn(text: string, caller: Caller, date: string): string {
  return text.replace(VARIABLE, (whole, name) => variables.get(name)?.(caller, date) ?? whole)
}

/** Users can often edit their own claims, so a value that is more than a name is quoted, on one line. */
function asData(value: string | undefined): string {
  if (!value) return '(unknown)'
  if (PLAIN_VALUE.test(value)) return value
  const line = wellFormed(cut(value, LONGEST_VALUE)).replace(/[\s\p{Cc}]+/gu, ' ')
  return JSON.stringify(line).replaceAll('<', '\\u003c')
}
