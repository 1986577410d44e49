import type { z } from 'zod'

type Issue = z.core.$ZodIssue

/** A message that starts with this is kept, so that it can go on with advice. */
export const UNKNOWN_FIELD = 'unknown field'

const longestName = 80
const units: Record<string, string> = { string: 'characters', array: 'items' }

/** One line on the first thing that is wrong. It names the field, below `root` if given, and never shows a value. */
export function describeIssue(error: { issues: readonly Issue[] }, root?: string): string {
  return describe(error.issues, root ? [root] : [])
}

function describe(issues: readonly Issue[], parents: PropertyKey[]): string {
  // A mistyped name also makes the right one missing, and is the better clue.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  if (!issue) return 'Invalid input'
  const path = [...parents, ...issue.path]
  if (issue.code === 'unrecognized_keys') {
    const message = issue.message.startsWith(UNKNOWN_FIELD) ? issue.message : UNKNOWN_FIELD
    return `${nameOf([...path, issue.keys[0] ?? ''])}: ${message}`
  }
  if (issue.code === 'invalid_key') return describe(issue.issues, path)
  if (issue.code === 'invalid_union') {
    const ofTheRightType = issue.errors.filter((branch) => !branch.some(isWrongType))
    if (ofTheRightType.length === 1) return describe(ofTheRightType.flat(), path)
  }
  const message = wordingOf(issue)
  return path.length > 0 ? `${nameOf(path)}: ${message}` : message
}

/** Puts the validator's stock messages in plain words. A schema's own message stands. */
function wordingOf(issue: Issue): string {
  if (isMissing(issue)) return 'is required'
  if (issue.code === 'invalid_union' && issue.message === 'Invalid input') {
    const wrongTypes = issue.errors.flatMap((branch) => branch.find(isWrongType) ?? [])
    if (wrongTypes.length > 0 && wrongTypes.length === issue.errors.length) {
      if (wrongTypes.every(isMissing)) return 'is required'
      return `expected ${[...new Set(wrongTypes.map(({ expected }) => expected))].join(' or ')}`
    }
  }
  if (issue.code === 'too_small' && issue.message.startsWith('Too small')) {
    if (issue.minimum === 1 && issue.origin in units) return 'must not be empty'
    return bound(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin)
  }
  if (issue.code === 'too_big' && issue.message.startsWith('Too big')) {
    return bound(issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin)
  }
  return issue.message.replace(/^Invalid input: /, '')
}

function bound(relation: string, limit: number | bigint, origin: string): string {
  return origin in units ? `must have ${relation} ${limit} ${units[origin]}` : `must be ${relation} ${limit}`
}

function isMissing(issue: Issue): boolean {
  return issue.code === 'invalid_type' && issue.message.endsWith('received undefined')
}

function isWrongType(issue: Issue): issue is z.core.$ZodIssueInvalidType {
  return issue.code === 'invalid_type' && issue.path.length === 0
}

export function nameOf(path: PropertyKey[]): string {
  return path
    .map((key, index) => {
      if (typeof key === 'number') return `[${key}]`
      const name = JSON.stringify(String(key).slice(0, longestName)).slice(1, -1)
      return index === 0 ? name : `.${name}`
    })
    .join('')
}
