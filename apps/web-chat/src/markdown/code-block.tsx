import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { CopyButton } from '../ui/buttons.tsx'
import { Memo } from './memo.tsx'
import { useNearView } from './near-view.ts'
import { onDemand } from './on-demand.ts'

const highlighter = onDemand(() => import('./highlight.tsx'))

const SHORTEST_PART = 2000
const LONGEST_PART = 8000

/**
 * Long code is highlighted in parts, so that only the last is done again as it grows. A part ends before an unindented
 * line that follows a blank one, which is seldom inside a string or comment, or failing that at the end of a line.
 */
function split(code: string): string[] {
  const parts = []
  for (let start = 0; start < code.length; ) {
    const seam = code.slice(start + SHORTEST_PART, start + LONGEST_PART).search(/\n\n\S/)
    const end =
      seam >= 0 ? start + SHORTEST_PART + seam + 2 : code.indexOf('\n', start + LONGEST_PART) + 1 || code.length
    parts.push(code.slice(start, end))
    start = end
  }
  return parts
}

function Part({ code, language }: { code: string; language: string }): VNode {
  const [element, isNear] = useNearView<HTMLSpanElement>()
  const highlight = isNear && code.length < 2 * LONGEST_PART ? highlighter()?.highlight : undefined
  return <span ref={element}>{useMemo(() => highlight?.(code, language) ?? code, [highlight, code, language])}</span>
}

export function CodeBlock({ code, info = '' }: { code: string; info?: string }): VNode {
  const language = /^[\w+#-]{0,30}/.exec(info)?.[0].toLowerCase() ?? ''
  return (
    <div class="code-block" dir="ltr">
      <div class="code-header">
        <span>{language || 'text'}</span>
        <CopyButton label="Copy code" content={() => ({ text: code })} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        <code>
          {split(code).map((part) => (
            <Memo source={language + part}>{() => <Part code={part} language={language} />}</Memo>
          ))}
        </code>
      </pre>
    </div>
  )
}
