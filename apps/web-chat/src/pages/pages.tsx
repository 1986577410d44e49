import { signal } from '@preact/signals'
import { ChartColumn, Library } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { useStore } from '../ui/chat-context.ts'
import { Loaded, useLoading } from '../ui/loaded.tsx'

/** What can stand in the chat's place. Each is fetched when it is first opened. */
const PAGES = {
  documents: { title: 'Documents', icon: Library, load: async () => (await import('./documents.tsx')).DocumentsPage },
  admin: {
    title: 'Administration',
    icon: ChartColumn,
    load: async () => (await import('./admin/admin.tsx')).AdminPage,
  },
}

type PageName = keyof typeof PAGES

interface Address {
  name: PageName
  /** What follows the name: `users/ada` in `#admin/users/ada`. */
  path: string
}

function readAddress(): Address | undefined {
  const [, name = '', path = ''] = /^#(\w+)\/?(.*)/.exec(location.hash) ?? []
  return Object.hasOwn(PAGES, name) ? { name: name as PageName, path } : undefined
}

/** Undefined while the chat is shown. */
export const openPage = signal(readAddress())

addEventListener('hashchange', () => {
  openPage.value = readAddress()
})

export function titleOf({ name }: Address): string {
  return PAGES[name].title
}

export function Page({ name, path }: Address): VNode {
  const page = useLoading(async () => ({ View: await PAGES[name].load() }), [name])
  return (
    <div class="page">
      <Loaded from={page}>{({ View }) => <View path={path} />}</Loaded>
    </div>
  )
}

/** Links to the pages that this user may use. */
export function PageLinks({ onNavigate }: { onNavigate?: (() => void) | undefined }): VNode {
  const { client, connection } = useStore()
  const allowed = useLoading(async (signal) => {
    const [usage, { collections }] = await Promise.all([
      client.getUsage({ signal }),
      client.listCollections({ signal }),
    ])
    return { documents: collections.some(({ writable }) => writable), admin: usage.administrator }
  }, [])
  const isOnline = connection.status.value === 'open'
  useEffect(() => void (isOnline && allowed.problem && allowed.reload()), [isOnline])
  return (
    <>
      {Object.entries(PAGES).map(
        ([name, { title, icon: Icon }]) =>
          allowed.value?.[name as PageName] && (
            <a
              key={name}
              class="sidebar-row"
              href={`#${name}`}
              aria-current={openPage.value?.name === name && 'page'}
              onClick={onNavigate}
            >
              <Icon /> {title}
            </a>
          ),
      )}
    </>
  )
}
