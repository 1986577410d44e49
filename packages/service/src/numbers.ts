// Numbers as people type them in settings. `500.000` is half a million in much of the world, and 500 to a parser.

const PLAIN_NUMBER = 'with no thousands separator, and a dot before any decimals'

export const COMMA_IN_NUMBER = `has a comma in a number; write it ${PLAIN_NUMBER}`
export const SEPARATOR_IN_NUMBER = `must be a number ${PLAIN_NUMBER}`

/** Under these keys, `1.500` is a fraction and not a way to write 1500. */
const fractionKeys = new Set<PropertyKey>(['prices', 'temperature', 'extraBody'])

/** Says how to write a number whose dot may separate thousands, or gives undefined where it cannot. */
export function explainDot(text: string, path: PropertyKey[] = []): string | undefined {
  if (!/^[1-9]\d{0,2}\.\d{3}$/.test(text) || path.some((key) => fractionKeys.has(key))) return undefined
  const decimal = text.endsWith('0') ? Number(text) : `${text}0`
  return `has ${text}, whose dot may be a thousands separator; write ${text.replace('.', '')} or ${decimal}`
}

/** The same for settings that take their number from text too, which are known by the unit that ends their name. */
export function explainDotInText(name: PropertyKey | undefined, text: string): string | undefined {
  return /(Tokens|Seconds|^MILLRACE_\w+_(TOKENS|SECONDS))$/.test(String(name)) ? explainDot(text) : undefined
}
