import { decodeHTMLStrict } from 'entities/decode'
import { ImageOff } from 'lucide-preact'
import type { Token as AnyToken, Tokens } from 'marked'
import { type ComponentChildren, h, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { CopyButton } from '../ui/buttons.tsx'
import { tableToCopy } from '../ui/clipboard.ts'
import { BlockReader } from './blocks.ts'
import { CodeBlock } from './code-block.tsx'
import { directionOf } from './direction.ts'
import { Formula } from './formula.tsx'
import { useInSteps } from './in-steps.ts'
import type { Token } from './lex.ts'
import { SafeLink, withCitations } from './links.tsx'
import { Memo } from './memo.tsx'
import { hideTabsInCode, showTabs } from './tabs.ts'

const DEEPEST = 40
const LONG_TABLE = 100
const GROUP_SIZE = 100

/** Untrusted Markdown. It becomes elements from the list below and text nodes: no string is ever parsed as HTML. */
export function Markdown({ text: whole }: { text: string }): VNode {
  const text = useInSteps(whole)
  const reader = useMemo(() => new BlockReader(), [])
  const blocks = useMemo(
    () => reader.read(hideTabsInCode(text)).map((block) => <Memo source={block.raw}>{() => render(block, 0)}</Memo>),
    [reader, text],
  )
  return (
    <div class="markdown" aria-busy={text !== whole || undefined}>
      {blocks}
    </div>
  )
}

function renderAll(tokens: AnyToken[], depth: number): ComponentChildren {
  return tokens.map((token) => render(token as Token, depth + 1))
}

function render(token: Token, depth: number): ComponentChildren {
  if (depth > DEEPEST) return token.raw
  switch (token.type) {
    case 'text':
      return token.tokens ? renderAll(token.tokens, depth) : withCitations(decodeHTMLStrict(showTabs(token.raw)))
    case 'paragraph':
      return <p dir={depth === 0 ? directionOf(token.raw) : undefined}>{renderAll(token.tokens, depth)}</p>
    case 'heading':
      // The page has the first level, and each message the second.
      return h(`h${Math.min(token.depth + 2, 6)}`, { dir: directionOf(token.raw) }, renderAll(token.tokens, depth))
    case 'blockquote':
      return <blockquote dir={directionOf(token.raw)}>{renderAll(token.tokens, depth)}</blockquote>
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, renderAll(token.tokens, depth))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'codespan':
      return <code dir="ltr">{showTabs(token.text)}</code>
    case 'escape':
      return token.text
    case 'code':
      return <CodeBlock code={showTabs(token.text)} info={token.lang} />
    case 'math':
      return <Formula token={token} />
    case 'list':
      return renderList(token, depth)
    case 'checkbox':
      return <input type="checkbox" disabled checked={token.checked} aria-label={token.checked ? 'Done' : 'To do'} />
    case 'table':
      return renderTable(token, depth)
    case 'link':
      if (token.autolink) return <SafeLink href={token.href}>{token.text}</SafeLink>
      return <SafeLink href={decodeHTMLStrict(token.href)}>{renderAll(token.tokens, depth)}</SafeLink>
    case 'image':
      // Loading it would send its address, and whatever the model was tricked into putting there, to a stranger.
      return (
        <SafeLink href={decodeHTMLStrict(token.href)}>
          <ImageOff class="inline-icon" /> {token.text || 'Image'}
        </SafeLink>
      )
    case 'space':
      return null
    default:
      // Models have no other way to break a line inside a table.
      return /^<br ?\/?>$/i.test(token.raw) ? <br /> : token.raw
  }
}

function renderList({ ordered, start, items, raw }: Tokens.List, depth: number): VNode {
  // Years, ranks and clause numbers stay as written. Only a list of nothing but `1.` asks to be counted.
  const isNumbered = ordered && items.some((item) => numberOf(item) !== 1)
  const renderItem = (item: Tokens.ListItem): VNode => (
    <Memo source={`${item.raw}${item.loose}${isNumbered}`}>
      {() => <li value={isNumbered ? numberOf(item) : undefined}>{renderAll(item.tokens, depth)}</li>}
    </Memo>
  )
  const children = inGroups(items, (group) => group.map(renderItem))
  const dir = depth === 0 ? directionOf(raw) : undefined
  const hasWideNumbers = items.length >= 100 || items.some((item) => numberOf(item) >= 100)
  return ordered ? (
    <ol dir={dir} start={Number(start)} class={hasWideNumbers ? 'wide' : undefined}>
      {children}
    </ol>
  ) : (
    <ul dir={dir}>{children}</ul>
  )
}

function numberOf({ raw }: Tokens.ListItem): number {
  return Number.parseInt(raw, 10)
}

function renderTable({ header, rows, raw }: Tokens.Table, depth: number): VNode {
  const renderRow = (cells: Tokens.TableCell[]): VNode => (
    <Memo source={cells.map(({ text, align }) => text + align).join('\n')}>
      {() => (
        <tr>
          {cells.map((cell) => h(cell.header ? 'th' : 'td', { class: cellClass(cell) }, renderAll(cell.tokens, depth)))}
        </tr>
      )}
    </Memo>
  )
  return (
    <div class="table-block" dir={directionOf(raw)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="table-scroller" tabIndex={0}>
        <table class={rows.length > LONG_TABLE ? 'long' : undefined}>
          {rows.length > LONG_TABLE && fixedColumns([header, ...rows.slice(0, LONG_TABLE)])}
          <thead>{renderRow(header)}</thead>
          {inGroups(rows, (group) => (
            <tbody>{group.map(renderRow)}</tbody>
          ))}
        </table>
      </div>
      <CopyButton
        label="Copy table"
        content={(button) => tableToCopy(button.parentElement?.querySelector('table') as HTMLTableElement)}
      />
    </div>
  )
}

/** A cell claims room by its text, so that a wide table scrolls before it is squeezed to a word a line. */
function cellClass({ text, align }: Tokens.TableCell): string {
  return `${text.length > 60 ? 'wordy' : text.length > 16 ? 'phrase' : 'brief'} ${align ?? ''}`
}

/** A group is passed over while it ends in the same object, since the lexer keeps those that have settled. */
function inGroups<Entry>(entries: Entry[], renderGroup: (group: Entry[]) => ComponentChildren): VNode[] {
  return Array.from({ length: Math.ceil(entries.length / GROUP_SIZE) }, (_, index) => {
    const group = entries.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE)
    return <Memo source={group.at(-1)}>{() => renderGroup(group)}</Memo>
  })
}

/** A long table keeps the widths that suit its first rows. Otherwise each wider cell would lay out every row again. */
function fixedColumns(rows: Tokens.TableCell[][]): VNode {
  const longest = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.text.length ?? 0))
  return (
    <colgroup>
      {rows[0]?.map((_, column) => (
        <col style={{ width: `${Math.min(longest(column), 24) + 5}ch` }} />
      ))}
    </colgroup>
  )
}
