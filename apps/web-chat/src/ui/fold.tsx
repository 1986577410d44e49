import { ChevronRight } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'

/** One line that opens to more. What is folded away is not rendered. */
export function Fold({ summary, children }: { summary: ComponentChildren; children: ComponentChildren }): VNode {
  const [open, setOpen] = useState(false)
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {summary}
        <ChevronRight class="chevron" />
      </summary>
      {open && <div class="fold-body">{children}</div>}
    </details>
  )
}
