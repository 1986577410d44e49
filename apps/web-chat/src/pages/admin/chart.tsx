import type { Spend, TenantUsage } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { formatCost, formatCount } from '../../ui/format.ts'

export interface Measure {
  name: string
  of(spend: Spend): number
  format(amount: number): string
}

const COST: Measure = { name: 'Cost', of: ({ cost }) => cost, format: formatCost }
const TOKENS: Measure = { name: 'Tokens', of: (spend) => spend.inputTokens + spend.outputTokens, format: formatCount }

const DAY_MS = 86_400_000
const MOST_BARS = 92

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' })

/** Models without prices cost nothing, which would leave nothing to compare. */
export function measureOf({ total }: TenantUsage): Measure {
  return total.cost > 0 ? COST : TOKENS
}

/** A bar for each day of a report by day, or for each few days of a long one. */
export function DayChart({ report }: { report: TenantUsage }): VNode {
  const measure = measureOf(report)
  const [first, last] = [Date.parse(report.from), Date.parse(report.to)]
  const days = (last - first) / DAY_MS + 1
  const daysInBar = Math.ceil(days / MOST_BARS)
  const barMs = daysInBar * DAY_MS
  const rowsByBar = Map.groupBy(report.rows, ({ day = '' }) => Math.floor((Date.parse(day) - first) / barMs))
  const bars = Array.from({ length: Math.ceil(days / daysInBar) }, (_, bar) => ({
    when: dayFormat.formatRange(first + bar * barMs, Math.min(last, first + (bar + 1) * barMs - DAY_MS)),
    amount: (rowsByBar.get(bar) ?? []).reduce((sum, row) => sum + measure.of(row), 0),
  }))
  const most = Math.max(...bars.map(({ amount }) => amount))
  const title = `${measure.name} ${daysInBar === 1 ? 'each day' : `every ${daysInBar} days`}`
  return (
    <figure class="chart">
      <figcaption>
        <h2>{title}</h2> <span class="quiet">highest {measure.format(most)}</span>
      </figcaption>
      <div class="bars" role="img" aria-label={`${title}. The table by day has the figures.`}>
        {bars.map(({ when, amount }) => (
          <span key={when} title={`${when}: ${measure.format(amount)}`} style={{ '--share': amount / (most || 1) }} />
        ))}
      </div>
      <p class="quiet">
        <span>{dayFormat.format(first)}</span> {days > 1 && <span>{dayFormat.format(last)}</span>}
      </p>
    </figure>
  )
}
