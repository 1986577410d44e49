import { formatNumber, formatShare, median, printTable } from '../rig/figures.ts'
import { contenders } from './contenders.ts'
import { contendersOf, partOf } from './rows.ts'

const SATURATED = 0.9

/** The row's medians and verdicts, with every round's figures. */
export function resultOf(row, samples) {
  const { name, title, figure, unit } = row
  const roundsOf = (contender) => samples[contender]?.rounds.map((round) => partOf(row, round)) ?? []
  const medianOf = (contender, key) => median(roundsOf(contender).map((round) => round[key]))
  const coldOf = (contender) => partOf(row, samples[contender]?.cold)?.[figure]
  const withoutRatio = (target) =>
    target?.isMet && samples[row.ours]?.excuse?.state === 'overloaded' ? false : undefined
  const lineOf = (contender) => {
    const value = medianOf(contender, figure)
    const target = row.targets?.[contender]
    const comparison = target?.compare(medianOf(row.ours, figure), value)
    return {
      contender,
      title: contenders[contender].title,
      role: contender === row.ours ? 'ours' : contender === row.floor ? 'floor' : 'peer',
      value,
      coldValue: coldOf(contender),
      comparison,
      coldComparison: target?.compare(coldOf(row.ours), coldOf(contender)),
      comparisonUnit: target?.unit,
      target: target?.text,
      leastLead: target?.leastLead,
      isMet: Number.isFinite(comparison) ? target.isMet?.(comparison) : withoutRatio(target),
      contenderBusy: medianOf(contender, 'contenderBusy'),
      loadBusy: medianOf(contender, 'loadBusy'),
      isLoadSaturated: medianOf(contender, 'loadBusy') >= SATURATED,
      fellBehind: medianOf(contender, 'deliveredShare') < 0.95,
      excuse: samples[contender].excuse,
      refusedCold: samples[contender].refusedCold,
      rounds: roundsOf(contender),
    }
  }
  const chosen = contendersOf(row).filter((contender) => samples[contender])
  return { name, title, figure, unit, lines: chosen.map(lineOf) }
}

/** A row's title already says what a rate or a count is of. */
export const isMoreBetter = (unit) => unit === 'a second' || unit === 'streams'

const marks = [
  { sign: '*', applies: (line) => line.isLoadSaturated, note: 'The load filled its own core, and may be the limit.' },
  { sign: '†', applies: (line) => line.fellBehind, note: 'It delivered under 95% of the tokens on time.' },
  { sign: '‡', applies: (line) => line.refusedCold, note: 'In its cold round, it refused questions with 503.' },
]

export function formatFigure(line, unit) {
  if (line.excuse) return line.excuse.state
  const signs = marks.filter(({ applies }) => applies(line)).map(({ sign }) => sign)
  return `${formatNumber(line.value)}${isMoreBetter(unit) ? '' : ` ${unit}`}${signs.join('')}`
}

export const notesOn = (lines) => [
  ...marks.filter(({ applies }) => lines.some(applies)).map(({ sign, note }) => `${sign} ${note}`),
  ...new Set(lines.flatMap(({ title, excuse }) => (excuse ? `${title} was ${excuse.state}: ${excuse.reason}.` : []))),
]

export function printResults(results) {
  printRounds(results)
  printSummary(results)
}

/** For judging a run: each contender's spread, and how busy the two cores were. */
function printRounds(results) {
  const cellsOf = ({ name, figure, unit }, line, index) => [
    index === 0 ? name : '',
    line.contender,
    formatFigure(line, unit),
    formatNumber(line.coldValue),
    line.rounds.map((round) => formatNumber(round[figure])).join('; '),
    formatShare(line.contenderBusy),
    formatShare(line.loadBusy),
  ]
  printTable(
    ['row', 'contender', 'median', 'cold', 'rounds', 'its core', 'load core'],
    results.flatMap((result) => result.lines.map((line, index) => cellsOf(result, line, index))),
  )
}

/** For docs/performance.md: one line for each peer of a row. */
function printSummary(results) {
  const escapeStars = (text) => text.replaceAll('*', '\\*')
  const linesOf = ({ title, unit, lines }) => {
    const { ours: [ours] = [], floor: [floor] = [], peer: peers = [undefined] } = Object.groupBy(lines, (l) => l.role)
    const figureOf = (line) => line && escapeStars(formatFigure(line, unit))
    return peers.map((peer, index) => {
      const ratio = (number) => (Number.isFinite(number) ? formatNumber(number) + (peer.comparisonUnit ?? '') : '')
      const verdict = peer?.isMet === undefined ? '' : peer.isMet ? ': met' : ': **missed**'
      const [measure, ourFigure, floorFigure] = index === 0 ? [title, figureOf(ours), figureOf(floor)] : []
      return [
        measure,
        ourFigure,
        peer && `${peer.title}: ${figureOf(peer)}`,
        ratio(peer?.comparison),
        ratio(peer?.coldComparison),
        peer?.target && peer.target + verdict,
        floorFigure,
      ]
    })
  }
  printTable(['Measure', 'Millrace', 'Peer', 'Ratio', 'Cold', 'Target', 'Floor'], results.flatMap(linesOf))

  for (const note of notesOn(results.flatMap(({ lines }) => lines))) console.log(`\n${escapeStars(note)}`)
}
