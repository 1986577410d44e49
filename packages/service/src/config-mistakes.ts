import { type Document, isCollection, isPair, isScalar, isSeq, type Scalar, visit } from 'yaml'
import { COMMA_IN_NUMBER, explainDot } from './numbers.ts'

// What is valid YAML, but does not mean what its writer sees.

export interface Mistake {
  offset: number
  cause: string
}

/** Where a scalar stands. */
interface Place {
  /** The keys that lead to it. */
  keys: string[]
  isKey: boolean
  /** It is an item of a list of names. */
  isName: boolean
  isInBrackets: boolean
  /** The file's text after it. */
  rest: string
}

/** Text that is copied from a web page has these in place of spaces, and YAML takes them for letters. */
export const oddSpace = /[\u00a0\u2007\u202f]/
/** Only beside YAML's own syntax: between two words of a value, a non-breaking space may be intended. */
const misplacedOddSpace = new RegExp(`(^-?|:)${oddSpace.source}|${oddSpace.source}(#|$)`)
export const ODD_SPACE = 'has a non-breaking space where YAML needs an ordinary one'

const FOREIGN_COMMENT =
  'has a comment with // or /*, which only a file that is otherwise strict JSON may have; in YAML, start it with #'

const HASH_IN_PROSE =
  'has a # that would cut its text short; put the text in quotes, or start a comment with # and a space'

/** Their values are sentences, in which any character may be meant. */
export const proseKeys = new Set(['systemPrompt', 'instructions', 'description', 'title', 'starters'])
/** These sections take any key, so a restriction that is indented into one by mistake would silently not apply. */
const openKeys = new Set(['headers', 'env', 'extraBody'])
const restrictionKeys = new Set(['tenants', 'scopes', 'approval', 'includeTools', 'excludeTools', 'maxOutputTokens'])
/** In these lists, an item such as `ada, bob` matches nobody, so a budget or an exclusion would silently not apply. */
export const nameLists = new Set([
  'tenants',
  'scopes',
  'users',
  'groups',
  'includeTools',
  'excludeTools',
  'disabledTools',
])

const unbracedVariable = /^(Bearer )?\$[A-Z][A-Z0-9_]*$/
/** Elsewhere, quotes say that such text is meant, as in an argument for a shell. */
const secretKeys = /key$|secret$|token$|^authorization$/i

/** Finds the first mistake. It also keeps as text what only looks like a number: a name, or a header such as `007`. */
export function findMistake(document: Document, text: string): Mistake | undefined {
  let mistake: Mistake | undefined
  visit(document, {
    // `{ tokens: 500,000 }` is `tokens: 500`, and a key `000` that has no colon.
    Pair(_, { key, value }) {
      if (value !== null || !isScalar(key) || typeof key.value !== 'number') return
      mistake ??= { offset: key.range?.[0] ?? 0, cause: COMMA_IN_NUMBER }
    },
    Scalar(role, scalar, ancestors) {
      const isKey = role === 'key'
      const keys = ancestors.filter(isPair).map(({ key }) => String(key))
      if (isKey) keys.pop()
      const isListItem = isSeq(ancestors.at(-1))
      const isName = isListItem && nameLists.has(keys.at(-1) ?? '') && !keys.includes('extraBody')
      const isText = isKey || isName || ['headers', 'env'].includes(keys.at(-2) ?? '')
      if (isText && typeof scalar.value === 'number') scalar.value = scalar.source

      const isInBrackets = ancestors.some((node) => isCollection(node) && node.flow)
      const rest = text.slice(scalar.range?.[1])
      const cause = causeOf(scalar, { keys, isKey, isName, isInBrackets, rest })
      if (cause) mistake ??= { offset: scalar.range?.[0] ?? 0, cause }
    },
  })
  return mistake
}

function causeOf({ type, source = '', value }: Scalar, place: Place): string | undefined {
  const { keys, isKey, isName, isInBrackets, rest } = place
  const parent = keys.at(-1) ?? ''
  if (typeof value === 'number') return explainDot(source, keys)
  if (isKey && type !== 'PLAIN' && /^(\/\/|#)/.test(source)) {
    return 'has a name that starts like a comment, but is in quotes and so counts; remove the entry'
  }
  if (isKey && keys.length > 2 && openKeys.has(parent) && restrictionKeys.has(source)) {
    return `has "${source}" inside "${parent}", where it restricts nothing; move it out by one level`
  }
  if (!isKey && (type === 'PLAIN' || secretKeys.test(parent)) && unbracedVariable.test(source)) {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the config file's own syntax
    return 'has a variable with no braces, which would stay text; write ${NAME} for $NAME'
  }
  if (type !== 'PLAIN') return undefined

  if (misplacedOddSpace.test(source)) return ODD_SPACE
  if (!isKey && proseKeys.has(parent)) return source && /^[ \t]+#\S/.test(rest) ? HASH_IN_PROSE : undefined
  // An address has no space before its slashes, and a path on a network none after them.
  const comment = isKey || isInBrackets ? /(^|\s)\/[/*]/ : /\s\/[/*]|^\/[/*][\s"']/
  if (comment.test(source)) return FOREIGN_COMMENT
  if (/^[“”„‘’«].*[“”‘’»]$/.test(source)) return 'has curly quotes, which count as letters; use straight ones'
  if (/^[\u200b\u2060\ufeff]|[\u200b\u2060\ufeff]$/.test(source))
    return 'has an invisible character; type the line again'
  if (isName && isInBrackets && /^(OU|DC)=/i.test(source))
    return "has a directory's name in brackets, which its commas split; put it in quotes"
  if (isName && /[,;]| - /.test(source)) {
    return 'has several names in one item of a list; give each its own item, or put a single name in quotes'
  }
  return undefined
}
