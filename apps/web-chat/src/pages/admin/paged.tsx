import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Loaded, useLoading } from '../../ui/loaded.tsx'
import { Empty } from '../parts.tsx'

interface Props<Query, Item> {
  query: Query
  read: (query: Query & { cursor: string | undefined }) => Promise<{ items: Item[]; nextCursor?: string | undefined }>
  empty: string
  children: (items: Item[]) => ComponentChildren
}

/** A list that the server gives a page at a time. Another query starts again from the newest. */
export function Paged<Query, Item>(props: Props<Query, Item>): VNode {
  return <Pages key={JSON.stringify(props.query)} {...props} />
}

function Pages<Query, Item>({ query, read, empty, children }: Props<Query, Item>): VNode {
  const [cursors, setCursors] = useState<string[]>([])
  const page = useLoading(() => read({ ...query, cursor: cursors.at(-1) }), cursors)
  return (
    <Loaded from={page}>
      {({ items, nextCursor }) => (
        <>
          {items.length > 0 ? children(items) : <Empty>{empty}</Empty>}
          <div class="button-row">
            {cursors.length > 0 && (
              <button type="button" class="button" onClick={() => setCursors(cursors.slice(0, -1))}>
                Newer
              </button>
            )}
            {nextCursor && (
              <button type="button" class="button" onClick={() => setCursors([...cursors, nextCursor])}>
                Older
              </button>
            )}
          </div>
        </>
      )}
    </Loaded>
  )
}
