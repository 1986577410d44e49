export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2
}

export function formatNumber(number) {
  return Number.isFinite(number) ? number.toLocaleString('en', { maximumSignificantDigits: 3 }) : ''
}

export const formatShare = (share) => (Number.isFinite(share) ? `${Math.round(share * 100)}%` : '')

export const formatVerdict = (isMet) => (isMet === undefined ? '' : isMet ? 'met' : 'NOT MET')

/** In Markdown, so that it can be pasted into a page. */
export function printTable(head, lines) {
  const widths = head.map((_, column) =>
    Math.max(...[head, ...lines].map((cells) => String(cells[column] ?? '').length)),
  )
  const format = (cells) =>
    `| ${widths.map((width, column) => String(cells[column] ?? '').padEnd(width)).join(' | ')} |`
  console.log(`\n${[head, widths.map((width) => '-'.repeat(width)), ...lines].map(format).join('\n')}`)
}
