import { Parser } from 'htmlparser2'

/** A heading and the text below it. Text before the first heading has level 0 and an empty heading. */
export interface Section {
  level: number
  heading: string
  body: string
}

export interface Outline {
  /** The title that the document declares, apart from its headings. */
  title?: string | undefined
  sections: Section[]
}

export function textOutline(text: string): Outline {
  return { sections: [{ level: 0, heading: '', body: text }] }
}

export function markdownOutline(text: string): Outline {
  const frontMatter = /^---\n([\w-]+:.*?\n)---(?:\n|$)/s.exec(text)
  const title = frontMatter?.[1]?.match(/^title: *(["']?)(.+)\1$/m)?.[2]
  let section: Section = { level: 0, heading: '', body: '' }
  const sections = [section]
  let fence: string | undefined
  const lines = text.slice(frontMatter?.[0].length).split('\n')
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, 200))?.[1]
    if (marker) fence = fence === undefined ? marker : marker.startsWith(fence) ? undefined : fence
    const hashes = fence ? undefined : /^ {0,3}(#{1,6})[ \t]/.exec(line)
    const opensParagraph = !fence && !marker && line.trim() !== '' && !lines[at - 1]?.trim()
    const underline = opensParagraph && !hashes && /^(?:(={3,})|-{3,})\s*$/.exec(lines[at + 1] ?? '')
    if (hashes)
      section = { level: hashes[1]?.length ?? 1, heading: withoutMarkup(line.slice(hashes[0].length)), body: '' }
    else if (underline) section = { level: underline[1] ? 1 : 2, heading: withoutMarkup(line), body: '' }
    else section.body += `${fence ? line : withoutPadding(line)}\n`
    if (hashes || underline) sections.push(section)
    if (underline) at++
  }
  return { title: title && withoutMarkup(title), sections }
}

/** Code, links, emphasis and escapes. Each length is bounded, so that a huge heading costs no more than its size. */
const INLINE_MARKUP =
  /(`{1,3})(.{1,200}?)\1|!?\[([^[\]]{0,200})\]\([^()]{0,500}\)|(?<!\w)(\*{1,3}|_{1,3}|~~)(\S.{0,200}?)(?<=\S)\4(?!\w)|\\([!-/:-@[-`{-~])/g

/** Headings become titles, which clients show as plain text. */
function withoutMarkup(heading: string): string {
  return heading.replace(
    INLINE_MARKUP,
    (_match, _ticks, code, label, _marks, stressed, escaped) => code ?? escaped ?? withoutMarkup(label ?? stressed),
  )
}

/** The padding that lines up a table's columns would fill passages, and cost tokens. */
function withoutPadding(line: string): string {
  return line.startsWith('|') ? line.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---') : line
}

/** The parser's work for each tag grows with the number of open ones. */
const MAX_DEPTH = 5000
const UNSEEN = new Set(['script', 'style', 'template', 'noscript', 'svg', 'nav', 'title'])
const BREAKS = new Map([
  ...'p div section article main header footer aside blockquote pre table ul ol dl figure form hr details'
    .split(' ')
    .map((name) => [name, '\n\n'] as const),
  ...'br li tr dt dd caption summary option figcaption'.split(' ').map((name) => [name, '\n'] as const),
])

export function htmlOutline(html: string): Outline {
  let section: Section = { level: 0, heading: '', body: '' }
  const sections = [section]
  let title = ''
  let field: 'heading' | 'body' = 'body'
  let preformatted = 0
  let depth = 0
  const unseen: string[] = []
  const parser = new Parser({
    onopentagname(name) {
      if (++depth > MAX_DEPTH) throw new Error(`it has more than ${MAX_DEPTH} tags open at once`)
      if (UNSEEN.has(name)) unseen.push(name)
      if (unseen.length > 0) return
      if (name === 'pre') preformatted++
      if (/^h[1-6]$/.test(name)) {
        section = { level: Number(name[1]), heading: '', body: '' }
        sections.push(section)
        field = 'heading'
      } else section[field] += BREAKS.get(name) ?? ''
    },
    ontext(text) {
      if (unseen[0] === 'title') title += text
      else if (unseen.length === 0) section[field] += preformatted > 0 ? text : text.replace(/\s+/g, ' ')
    },
    onclosetag(name) {
      depth--
      if (UNSEEN.has(name)) unseen.pop()
      if (unseen.length > 0) return
      if (name === 'pre') preformatted--
      if (/^h[1-6]$/.test(name)) field = 'body'
      else if (name === 'td' || name === 'th') section[field] += ' | '
      else if (BREAKS.get(name) === '\n\n') section[field] += '\n\n'
    },
  })
  parser.end(html)
  return { title, sections }
}
