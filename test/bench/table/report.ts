import { formatNumber, formatShare, formatVerdict, median, printTable } from '../rig/figures.ts'
import { contenders } from './contenders.ts'
import { contendersOf } from './rows.ts'

const SATURATED = 0.9

/** The row's medians and verdicts, with every round's figures. */
export function resultOf(row, samples) {
  const medianOf = (name, figure) => samples[name] && median(samples[name].map((round) => round[figure]))
  const ours = medianOf(row.ours, row.figure)
  const lineOf = (name) => {
    const value = medianOf(name, row.figure)
    const target = row.targets?.[name]
    const comparison = ours === undefined ? undefined : target?.compare(ours, value)
    return {
      contender: name,
      title: contenders[name].title,
      role: name === row.ours ? 'ours' : name === row.floor ? 'floor' : 'peer',
      value,
      comparison,
      target: target?.text,
      isMet: comparison === undefined ? undefined : target.isMet(comparison),
      contenderBusy: medianOf(name, 'contenderBusy'),
      loadBusy: medianOf(name, 'loadBusy'),
      isLoadSaturated: medianOf(name, 'loadBusy') >= SATURATED,
      fellBehind: medianOf(name, 'deliveredShare') < 0.95,
      rounds: samples[name],
    }
  }
  const { name, title, figure, unit } = row
  const measured = contendersOf(row).filter((contender) => samples[contender])
  return { name, title, figure, unit, lines: measured.map(lineOf) }
}

export function printResults(results) {
  const cellsOf = ({ title, figure, unit }, line, index) => {
    const values = line.rounds.map((round) => round[figure])
    return [
      index === 0 ? title : '',
      line.contender,
      `${formatNumber(line.value)} ${unit}`,
      `${formatNumber(Math.min(...values))} to ${formatNumber(Math.max(...values))}`,
      formatNumber(line.comparison),
      line.target,
      formatVerdict(line.isMet),
      formatShare(line.contenderBusy) + (line.fellBehind ? ' fell behind' : ''),
      formatShare(line.loadBusy) + (line.isLoadSaturated ? ' SATURATED' : ''),
    ]
  }
  printTable(
    ['measure', 'contender', 'median', 'rounds', 'ratio', 'target', '', 'its core', 'load core'],
    results.flatMap((result) => result.lines.map((line, index) => cellsOf(result, line, index))),
  )
  if (results.some(({ lines }) => lines.some((line) => line.isLoadSaturated))) {
    console.log('\nSATURATED: the mock and the load filled their core, so that figure may measure them.')
  }
}
