import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'

/** The first and the last day, in UTC, such as `2027-01-31`. */
export interface Days {
  from?: string | undefined
  to?: string | undefined
}

/** A date that is being typed passes through other dates, such as the year 0002. */
const SETTLE_MS = 400

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10)
}

export function DayFields({ days, onChange }: { days: Days; onChange: (days: Days) => void }): VNode {
  const [typed, setTyped] = useState(days)
  useEffect(() => {
    const timer = setTimeout(onChange, SETTLE_MS, typed)
    return () => clearTimeout(timer)
  }, [typed])
  return (
    <>
      {(['from', 'to'] as const).map((end) => (
        <label key={end} class="field">
          {end === 'from' ? 'From (UTC)' : 'To (UTC)'}
          <input
            type="date"
            max="9999-12-31"
            defaultValue={days[end]}
            onChange={({ currentTarget }) => setTyped({ ...typed, [end]: currentTarget.value || undefined })}
          />
        </label>
      ))}
    </>
  )
}
