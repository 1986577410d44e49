import type { TenantUsage, UsageDimension, UsageRow } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useStore } from '../../ui/chat-context.ts'
import { download } from '../../ui/download.ts'
import { formatCost, formatCount } from '../../ui/format.ts'
import { Loaded, useLoading } from '../../ui/loaded.tsx'
import { Empty, Problem, Select, Table } from '../parts.tsx'
import { DayChart, type Measure, measureOf } from './chart.tsx'
import { DayFields, type Days, dayOf } from './days.tsx'
import { UserLink } from './users.tsx'

const DIMENSIONS: Record<UsageDimension, string> = {
  user: 'User',
  group: 'Group',
  assistant: 'Assistant',
  model: 'Model',
  day: 'Day',
}

const ROWS = 100

export function Usage(): VNode {
  const { admin } = useStore().client
  const [days, setDays] = useState<Days>({ from: `${dayOf(Date.now()).slice(0, 8)}01`, to: dayOf(Date.now()) })
  const [by, setBy] = useState<UsageDimension>('user')
  const [problem, setProblem] = useState('')
  const daily = useLoading((signal) => admin.usage({ ...days, by: ['day'] }, { signal }), [days])
  const breakdown = useLoading((signal) => admin.usage({ ...days, by: [by] }, { signal }), [days, by])

  async function saveCsv({ from, to }: TenantUsage): Promise<void> {
    setProblem('')
    await admin.usageCsv({ from, to, by: [by] }).then(
      (csv) => download(csv, `usage-by-${by}-${from}-to-${to}.csv`),
      (error) => setProblem(`The file could not be made. ${describeError(error)}`),
    )
  }

  return (
    <>
      <div class="filters">
        <DayFields days={days} onChange={setDays} />
        <Select label="By" value={by} options={DIMENSIONS} onChange={setBy} />
        <button
          type="button"
          class="button"
          disabled={!daily.value}
          onClick={() => daily.value && saveCsv(daily.value)}
        >
          Download CSV
        </button>
      </div>
      {problem && <Problem>{problem}</Problem>}
      <Loaded from={daily}>
        {(report) =>
          report.rows.length === 0 ? (
            <Empty>Nothing was used on these days.</Empty>
          ) : (
            <>
              <div class="tiles">
                <Tile title="Cost" figure={formatCost(report.total.cost)} />
                <Tile title="Tokens in" figure={formatCount(report.total.inputTokens)} />
                <Tile title="Tokens out" figure={formatCount(report.total.outputTokens)} />
              </div>
              <DayChart report={report} />
              <Loaded from={breakdown}>{(rows) => <Breakdown by={by} report={rows} />}</Loaded>
            </>
          )
        }
      </Loaded>
    </>
  )
}

function Tile({ title, figure }: { title: string; figure: string }): VNode {
  return (
    <div class="tile">
      <span class="quiet">{title}</span> <strong>{figure}</strong>
    </div>
  )
}

function Breakdown({ by, report }: { by: UsageDimension; report: TenantUsage }): VNode {
  const measure = measureOf(report)
  const rows = report.rows.toSorted((a, b) =>
    a.day && b.day ? b.day.localeCompare(a.day) : measure.of(b) - measure.of(a),
  )
  // A phone has room for the cost or for the tokens.
  const [tokens, cost] = report.total.cost > 0 ? ['number wide-only', 'number'] : ['number', 'number wide-only']
  const head = (
    <>
      <th>{DIMENSIONS[by]}</th>
      <th class="wide-only">Share of {measure.name.toLowerCase()}</th>
      <th class={tokens}>Tokens in</th>
      <th class={tokens}>Tokens out</th>
      <th class={cost}>Cost</th>
    </>
  )
  return (
    <>
      <Table label={`Usage by ${by}`} head={head}>
        {rows.slice(0, ROWS).map((row) => (
          <tr key={row[by]}>
            <td class="long">{row.user ? <UserLink user={row.user} /> : row[by] || <span class="quiet">None</span>}</td>
            <td class="wide-only">
              <Share row={row} total={report.total} measure={measure} />
            </td>
            <td class={tokens}>{formatCount(row.inputTokens)}</td>
            <td class={tokens}>{formatCount(row.outputTokens)}</td>
            <td class={cost}>{formatCost(row.cost)}</td>
          </tr>
        ))}
      </Table>
      {rows.length > ROWS && (
        <p class="quiet">
          These are the first {ROWS} of {formatCount(rows.length)}. The CSV file has them all.
        </p>
      )}
      {by === 'group' && (
        <p class="quiet">A user counts in each of their groups, so the rows can add up to more than the total.</p>
      )}
    </>
  )
}

const formatShare = new Intl.NumberFormat(undefined, { style: 'percent' }).format

function Share({ row, total, measure }: { row: UsageRow; total: UsageRow; measure: Measure }): VNode {
  const share = measure.of(row) / (measure.of(total) || 1)
  return (
    <span class="share">
      <span class="bar" style={{ '--share': share }} /> {formatShare(share)}
    </span>
  )
}
