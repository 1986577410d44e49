import type { z } from 'zod'

type Issue = z.core.$ZodIssue

const longestName = 80

/** One line on the first thing that is wrong. It names the field, below `root` if given, and never shows a value. */
export function describeIssue(error: { issues: readonly Issue[] }, root?: string): string {
  return describe(error.issues, root ? [root] : [])
}

function describe(issues: readonly Issue[], parents: PropertyKey[]): string {
  // A mistyped name also makes the right one missing, and is the better clue.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  if (!issue) return 'Invalid input'
  const path = [...parents, ...issue.path]
  if (issue.code === 'unrecognized_keys') return `${nameOf([...path, issue.keys[0] ?? ''])}: unknown field`
  if (issue.code === 'invalid_key') return describe(issue.issues, path)
  if (issue.code === 'invalid_union') {
    const ofTheRightType = issue.errors.filter((branch) => !branch.some(isWrongType))
    if (ofTheRightType.length === 1) return describe(ofTheRightType.flat(), path)
  }
  const isMissing = issue.code === 'invalid_type' && issue.message.endsWith('received undefined')
  const message = isMissing ? 'is required' : issue.message.replace(/^Invalid input: /, '')
  return path.length > 0 ? `${nameOf(path)}: ${message}` : message
}

function isWrongType(issue: Issue): boolean {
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
