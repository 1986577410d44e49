import { tokenize } from 'numfmt'

/** 1970-01-01, as Excel counts days. */
export const UNIX_EPOCH = 25_569
/** By Windows's number for each. */
const CALENDARS: Record<number, string> = {
  3: 'japanese',
  4: 'roc',
  5: 'dangi',
  6: 'islamic-tbla',
  7: 'buddhist',
  8: 'hebrew',
  22: 'persian',
  23: 'islamic-umalqura',
}
const LANGUAGES: Record<number, string> = { 1: 'ar', 13: 'he', 17: 'ja', 30: 'th', 41: 'fa' }
const TAIWAN = 0x404
/** The calendar that the codes `g` and `e`, for an era and its year, mean in a region. */
const ERAS: Record<string, string> = { ja: 'japanese', th: 'buddhist', 'zh-tw': 'roc' }
const ERA_NAMES = { japanese: 'ja', roc: 'zh-TW' } as Record<string, string>
/** Excel's Korean calendar is the Gregorian with other years, and `Intl`'s is lunar. */
const YEARS_AHEAD: Record<string, number> = { buddhist: 543, dangi: 2333 }

const formatters = new Map<string, Intl.DateTimeFormat>()

/** Writes into a date's format, as quoted text, the parts that are not Gregorian. */
export function withCalendar(pattern: string, days: number): string {
  const date = new Date(Math.round((days - UNIX_EPOCH) * 86_400) * 1000)
  if (!/\[\$|[beg]/i.test(pattern) || Number.isNaN(date.getTime())) return pattern
  const tokens = tokenize(pattern)
  const codes = tokens.filter(({ type }) => type === 'DATETIME' || type === 'DURATION')
  const { language, stated } = regionOf(pattern)
  const isHijri = tokens.some(({ type, raw }) => type === 'CALENDAR' && /2/.test(raw))
  const hasEra = codes.some(({ raw }) => /^g/i.test(raw))
  const calendar = stated ?? (isHijri ? CALENDARS[6] : undefined)
  const era = calendar ?? ERAS[language] ?? (hasEra && !language ? 'japanese' : undefined)
  if (!era) return pattern

  const part = (type: 'era' | 'year' | 'month' | 'day', style = 'numeric', locale = 'en'): string => {
    const key = [locale, era, type, style].join()
    const formatter =
      formatters.get(key) ??
      new Intl.DateTimeFormat(locale, { calendar: era, numberingSystem: 'latn', timeZone: 'UTC', [type]: style })
    formatters.set(key, formatter)
    return formatter.formatToParts(date).find((one) => one.type === type)?.value ?? ''
  }
  const ahead = YEARS_AHEAD[era]
  const year = (): string => (ahead ? String(date.getUTCFullYear() + ahead) : part('year'))
  const eraLocale = ERA_NAMES[era]
  const hasOwnMonths = !ahead && !eraLocale

  const shown = (code: string, isMinute: boolean): string | undefined => {
    if (code[0] === 'g' && eraLocale) return eraName(part('era', code === 'g' ? 'narrow' : 'long', eraLocale), code)
    if (code[0] === 'e')
      return year() === '1' && /gannen.*e"?\\?年/.test(pattern) ? '元' : year().padStart(code.length, '0')
    if (code[0] === 'y' && calendar && !eraLocale) return code.length > 2 ? year() : year().slice(-2)
    if (!hasOwnMonths) return undefined
    if (/^dd?$/.test(code)) return part('day').padStart(code.length, '0')
    if (/^mm?$/.test(code)) return isMinute ? undefined : part('month').padStart(code.length, '0')
    return code[0] === 'm' ? part('month', 'long', /^(ar|fa|he)\b/.exec(language)?.[0]) : undefined
  }
  return tokens
    .map((token, index) => {
      const at = codes.indexOf(token)
      const isMinute = /h/i.test(codes[at - 1]?.raw ?? '') || /s/i.test(codes[at + 1]?.raw ?? '')
      const text = at < 0 ? undefined : shown(token.raw.toLowerCase(), isMinute)
      // With no code of a date left, these would be those of a number.
      const isSeparator = /^[/,.]$/.test(token.raw) && tokens[index + 1]?.raw[0] !== '0'
      return text !== undefined || isSeparator ? `"${text ?? token.raw}"` : token.raw
    })
    .join('')
}

/** A format names its region as `[$-th-TH,107]` or `[$-107041E]`. In both, 07 is the calendar. */
function regionOf(pattern: string): { language: string; stated: string | undefined } {
  const [name = '', settings = '0'] = /\[\$-([^\]]+)\]/.exec(pattern)?.[1]?.toLowerCase().split(',') ?? []
  if (!/^[\da-f]{3,8}$/.test(name)) {
    const language = name.startsWith('zh-tw') ? 'zh-tw' : name.replace(/-.*/, '')
    return { language, stated: CALENDARS[Number.parseInt(settings, 16) & 0xff] }
  }
  const code = Number.parseInt(name, 16)
  const language = (code & 0xffff) === TAIWAN ? 'zh-tw' : (LANGUAGES[code & 0x3ff] ?? 'en')
  return { language, stated: CALENDARS[(code >> 16) & 0xff] }
}

/** `Intl` has neither the short form of a Japanese era's name nor the long form of Taiwan's. */
function eraName(name: string, code: string): string {
  if (name === '民國') return code === 'ggg' ? '中華民國' : name
  return code === 'gg' ? name.slice(0, 1) : name
}
