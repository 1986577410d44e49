import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../support/programs.ts'
import { formatNumber } from '../rig/figures.ts'
import { resultsFolder } from '../rig/rig.ts'

const PANEL_WIDTH = 470
const LABEL_WIDTH = 185
const LONGEST_BAR = 165
const LINE_HEIGHT = 22
const MARGIN = 20

// It brings its own background, since a page's theme need not be the system's.
const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .title { font-size: 13px; font-weight: 600 } .note { fill: #59636e }
  .page { fill: #fff } .ours { fill: #0969da } .peer { fill: #8c959f } .floor { fill: #d1d9e0 }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc } .note { fill: #9198a1 }
    .page { fill: #0d1117 } .ours { fill: #4493f8 } .peer { fill: #768390 } .floor { fill: #3d444d }
  }`

function text(x, y, content, kind) {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  return `<text x="${x}" y="${y}"${kind ? ` class="${kind}"` : ''}>${escaped}</text>`
}

function panel({ title, unit, lines }, left, top) {
  const isRate = unit === 'a second' || unit === 'streams'
  const longest = Math.max(...lines.map(({ value }) => value))
  const bars = lines.flatMap((line, index) => {
    const y = top + (index + 1) * LINE_HEIGHT
    const width = Math.max(1, Math.round((line.value / longest) * LONGEST_BAR))
    const figure = `${formatNumber(line.value)}${isRate ? '' : ` ${unit}`}${line.isLoadSaturated ? ' *' : ''}`
    return [
      text(left, y, line.title),
      `<rect x="${left + LABEL_WIDTH}" y="${y - 11}" width="${width}" height="14" rx="2" class="${line.role}"/>`,
      text(left + LABEL_WIDTH + width + 6, y, figure),
    ]
  })
  return [text(left, top, `${title} (${isRate ? 'more' : 'less'} is better)`, 'title'), ...bars]
}

/** One panel for each row that compares, two abreast. */
export function drawChart() {
  const { results, machine } = JSON.parse(readFileSync(join(resultsFolder, 'table.json'), 'utf8'))
  const compared = results.filter(({ lines }) => lines.length > 1)
  const shapes = []
  let top = MARGIN + 12
  for (let index = 0; index < compared.length; index += 2) {
    const pair = compared.slice(index, index + 2)
    shapes.push(...pair.flatMap((result, column) => panel(result, MARGIN + column * PANEL_WIDTH, top)))
    top += (Math.max(...pair.map(({ lines }) => lines.length)) + 2) * LINE_HEIGHT
  }
  const isMarked = compared.some(({ lines }) => lines.some((line) => line.isLoadSaturated))
  shapes.push(text(MARGIN, top, `${machine}.${isMarked ? ' * The load generator filled its own core.' : ''}`, 'note'))

  const [width, height] = [2 * (PANEL_WIDTH + MARGIN), top + MARGIN]
  const path = join(root, 'docs/performance.svg')
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img">`,
    '<title>Millrace beside its peers, each on one core</title>',
    `<style>${STYLE}\n</style>`,
    `<rect width="${width}" height="${height}" rx="8" class="page"/>`,
    ...shapes,
    '</svg>\n',
  ]
  writeFileSync(path, svg.join('\n'))
  console.log(`Drew ${path}`)
}
