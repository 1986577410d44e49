import { CircleAlert, CircleCheck } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import './parts.css'

export function Tabs({
  label,
  tabs,
}: {
  label: string
  tabs: { title: string; href: string; isOpen: boolean }[]
}): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ title, href, isOpen }) => (
        <a key={href} href={href} aria-current={isOpen && 'page'}>
          {title}
        </a>
      ))}
    </nav>
  )
}

export function Table({ label, head, children }: { label: string; head: VNode; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="table" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  )
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string
  value: Value
  /** The title of each value. */
  options: Partial<Record<Value, string>>
  onChange: (value: Value) => void
}): VNode {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {Object.entries<string | undefined>(options).map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
    </label>
  )
}

export function Verdict({ ok, children }: { ok: boolean; children: ComponentChildren }): VNode {
  return (
    <span class={ok ? 'verdict' : 'verdict failed'}>
      {ok ? <CircleCheck /> : <CircleAlert />} <span>{children}</span>
    </span>
  )
}

export function Problem({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="banner problem" role="alert">
      <CircleAlert /> <span>{children}</span>
    </p>
  )
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty quiet">{children}</p>
}

/** A part of an address that a person may have typed, where a lone `%` stands for itself. */
export function decodePart(part: string): string {
  return new URLSearchParams(`part=${part.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('part') ?? ''
}
