import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../support/programs.ts'
import { formatNumber } from '../rig/figures.ts'
import { resultsFolder } from '../rig/rig.ts'
import { formatFigure, isMoreBetter, notesOn } from './report.ts'

const MARGIN = 20
const LINE_HEIGHT = 22
const WIDTH = 1120
const COLUMNS = { title: MARGIN, ours: 490, peer: 505, scale: 765, ratio: WIDTH - MARGIN }
const DOUBLING_WIDTH = 36
const TICKS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32]

// It brings its own background, since a page's theme need not be the system's.
const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .head { font-weight: 600 } .note { fill: #59636e } .end { text-anchor: end } .middle { text-anchor: middle }
  .page { fill: #fff } .stripe { fill: #f6f8fa } .grid { fill: #d1d9e0 } .target { fill: #1f2328 }
  .met { fill: #0969da } .missed { fill: #d4761a } .plain { fill: #8c959f } .cold { fill: #fff; stroke: #1f2328 }
  @media (prefers-color-scheme: dark) {
    text, .target { fill: #f0f6fc } .note { fill: #9198a1 }
    .page { fill: #0d1117 } .stripe { fill: #151b23 } .grid { fill: #3d444d }
    .met { fill: #4493f8 } .cold { fill: #0d1117; stroke: #f0f6fc }
  }`

// Each shape stands on the baseline `y` of its line.
function text(x, y, content, kind) {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  return `<text x="${x}" y="${y}"${kind ? ` class="${kind}"` : ''}>${escaped}</text>`
}
const box = (x, y, width, height, kind) =>
  `<rect x="${x}" y="${y - 4 - height / 2}" width="${width}" height="${height}" class="${kind}"/>`
const bar = (from, to, y, kind) => box(Math.min(from, to), y, Math.max(1, Math.abs(to - from)), 12, kind)
const targetMark = (x, y) => box(x - 1, y, 2, 18, 'target')
const coldMark = (x, y) => `<circle cx="${x}" cy="${y - 4}" r="3" class="cold"/>`

/** On a logarithmic scale, so that half as good is as far from level as twice as good. */
function placeOf(ratio) {
  const shown = Math.min(Math.max(ratio, TICKS[0]), TICKS.at(-1))
  return Math.round(COLUMNS.scale + Math.log2(shown / TICKS[0]) * DOUBLING_WIDTH)
}

function drawLine({ title, unit, ours, peer, isFirst, isStriped }, y) {
  const lead = (key) => (isMoreBetter(unit) ? ours[key] / peer[key] : peer[key] / ours[key])
  const verdict = peer.isMet === undefined ? 'plain' : peer.isMet ? 'met' : 'missed'
  const isMeasured = !ours.excuse && !peer.excuse
  return [
    isStriped && box(MARGIN / 2, y, WIDTH - MARGIN, LINE_HEIGHT, 'stripe'),
    TICKS.map((tick) => box(placeOf(tick), y, 1, LINE_HEIGHT, tick === 1 ? 'plain' : 'grid')),
    isFirst && [text(COLUMNS.title, y, title), text(COLUMNS.ours, y, formatFigure(ours, unit), 'end')],
    text(COLUMNS.peer, y, `${peer.title}: ${formatFigure(peer, unit)}`, 'note'),
    isMeasured && bar(placeOf(1), placeOf(lead('value')), y, verdict),
    isMeasured && text(COLUMNS.ratio, y, formatNumber(lead('value')), 'head end'),
    peer.leastLead && targetMark(placeOf(peer.leastLead), y),
    ours.coldValue && peer.coldValue && coldMark(placeOf(lead('coldValue')), y),
  ]
}

const drawHead = (y) => [
  text(COLUMNS.title, y, 'Measure', 'head'),
  text(COLUMNS.ours, y, 'Millrace', 'head end'),
  text(COLUMNS.peer, y, 'Peer', 'head'),
  text(placeOf(2), y - LINE_HEIGHT + 4, 'How many times better Millrace is', 'head middle'),
  TICKS.map((tick) => text(placeOf(tick), y, tick < 1 ? `1/${1 / tick}` : String(tick), 'note middle')),
]

function drawLegend(y) {
  const swatch = (kind) => (x) => bar(x - 6, x + 6, y, kind)
  const keys = Object.entries({
    'target met': swatch('met'),
    'target missed': swatch('missed'),
    'no target': swatch('plain'),
    target: targetMark,
    'cold round': coldMark,
  })
  return keys.map(([name, draw], index) => {
    const x = MARGIN + 6 + index * 120
    return [draw(x, y), text(x + 12, y, name, 'note')]
  })
}

/** One bar for each ratio between Millrace and a peer. */
export function drawChart() {
  const { results, machine } = JSON.parse(readFileSync(join(resultsFolder, 'table.json'), 'utf8'))
  const isRatio = ({ role, comparisonUnit }) => role === 'peer' && !comparisonUnit
  const pairs = results
    .filter(({ lines }) => lines.some(isRatio))
    .flatMap(({ title, unit, lines }, row) => {
      const shared = { title, unit, ours: lines[0], isStriped: row % 2 === 0 }
      return lines.filter(isRatio).map((peer, index) => ({ ...shared, peer, isFirst: index === 0 }))
    })
  const notes = [...notesOn(pairs.flatMap(({ ours, peer }) => [ours, peer])), `${machine}.`]
  const drawers = [
    drawHead,
    ...pairs.map((pair) => (y) => drawLine(pair, y)),
    (y) => drawLegend(y + 6),
    ...notes.map((note) => (y) => text(MARGIN, y + 6, note, 'note')),
  ]
  const shapes = drawers.map((draw, index) => draw(MARGIN + (index + 1) * LINE_HEIGHT))

  const height = 2 * MARGIN + drawers.length * LINE_HEIGHT
  const path = join(root, 'docs/performance.svg')
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    '<title>Millrace beside its peers, each on one core</title>',
    `<style>${STYLE}\n</style>`,
    `<rect width="${WIDTH}" height="${height}" rx="8" class="page"/>`,
    ...shapes.map((parts) => [parts].flat(3).filter(Boolean).join('')),
    '</svg>\n',
  ]
  writeFileSync(path, svg.join('\n'))
  console.log(`Drew ${path}`)
}
