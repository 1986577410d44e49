/** Unicode sets this aside for a program's own use, so no text has it. */
const KEPT_TAB = '\ufdd0'
const FENCE = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})/

/** marked turns the tabs of a list item into spaces, which breaks a Makefile. So those in its code are hidden first. */
export function hideTabsInCode(text: string): string {
  if (!text.includes('\t')) return text
  let open: { indent: string; fence: string } | undefined
  const lines = text.split('\n').map((line) => {
    if (!open) {
      const [, start = '', fence] = FENCE.exec(line) ?? []
      if (fence) open = { indent: start.replace(/[^\t>]/g, ' '), fence }
      return line
    }
    const { indent, fence } = open
    if (line.replace(/^[ \t>]*/, '').startsWith(fence)) open = undefined
    const code = line.startsWith(indent) ? line.slice(indent.length) : line.startsWith('\t') && line
    return open && indent && code ? indent + code.replaceAll('\t', KEPT_TAB) : line
  })
  return lines.join('\n')
}

export function showTabs(text: string): string {
  return text.replaceAll(KEPT_TAB, '\t')
}
