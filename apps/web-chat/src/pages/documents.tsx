import type { DocumentState } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import { CircleAlert, LoaderCircle, Trash2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { IconButton } from '../ui/buttons.tsx'
import { useStore } from '../ui/chat-context.ts'
import { Confirm } from '../ui/dialog.tsx'
import { FileInput } from '../ui/file-input.tsx'
import { formatCount, formatSize, formatTime } from '../ui/format.ts'
import { Loaded, useLoading } from '../ui/loaded.tsx'
import { decodePart, Empty, Problem, Table, Tabs, Verdict } from './parts.tsx'

const ROWS = 100
const POLL_MS = 1000

/** The collections that the user may write to. */
export function DocumentsPage({ path }: { path: string }): VNode {
  const { client } = useStore()
  const listing = useLoading((signal) => client.listCollections({ signal }), [])
  return (
    <Loaded from={listing}>
      {({ collections }) => {
        const names = collections.filter(({ writable }) => writable).map(({ name }) => name)
        const open = names.find((name) => name === decodePart(path)) ?? names[0]
        if (!open) return <Empty>There is no collection that you may add documents to.</Empty>
        const tabs = names.map((name) => ({
          title: name,
          href: `#documents/${encodeURIComponent(name)}`,
          isOpen: name === open,
        }))
        return (
          <>
            <Tabs label="Collections" tabs={tabs} />
            <Collection key={open} name={open} />
          </>
        )
      }}
    </Loaded>
  )
}

function Collection({ name }: { name: string }): VNode {
  const { client } = useStore()
  const listing = useLoading(
    async (signal) => {
      const documents = []
      for await (const document of client.documents(name, { signal })) documents.push(document)
      return documents
    },
    [name],
  )
  useEffect(() => {
    if (!listing.value?.some(({ state }) => state === 'indexing')) return
    // A long list takes longer to read, so it is read less often.
    const timer = setTimeout(listing.reload, Math.max(POLL_MS, listing.value.length))
    return () => clearTimeout(timer)
  }, [listing.value])
  return (
    <>
      <Uploader collection={name} existing={listing.value} onStored={listing.reload} />
      <Loaded from={listing}>
        {(documents) => <DocumentList collection={name} documents={documents} onRemoved={listing.reload} />}
      </Loaded>
    </>
  )
}

interface UploaderProps {
  collection: string
  /** Undefined until it is known which names are taken. */
  existing: DocumentState[] | undefined
  onStored: () => void
}

function Uploader({ collection, existing, onStored }: UploaderProps): VNode {
  const { client, problems } = useStore()
  const zone = useRef<HTMLDivElement>(null)
  const queue = useRef(Promise.resolve())
  const [waiting, setWaiting] = useState<File[]>([])
  const [replacing, setReplacing] = useState<File[]>([])
  const [refusals, setRefusals] = useState<string[]>([])

  /** One at a time, since the server takes only a few large files at once. */
  function upload(files: File[]): void {
    setWaiting((earlier) => [...earlier, ...files])
    for (const file of files) {
      queue.current = queue.current.then(async () => {
        await checkReadable(file)
          .then(() => client.putDocument(collection, file.name, file))
          .then(onStored, (error) => {
            const refusal = `${file.name} was not added. ${describeError(error)}`
            // Uploads go on after the user has left for a chat.
            if (zone.current) setRefusals((earlier) => [...earlier, refusal])
            else problems.report(new Error(refusal))
          })
        setWaiting((all) => all.filter((other) => other !== file))
      })
    }
  }

  function add(files: File[]): void {
    setRefusals(existing ? [] : ['Nothing was added, as the list of documents has not been read yet.'])
    if (!existing) return
    const taken = new Set(existing.map(({ path }) => path))
    const isTaken = ({ name }: File): boolean => taken.has(name.normalize())
    upload(files.filter((file) => !isTaken(file)))
    setReplacing(files.filter(isTaken))
  }

  useEffect(() => {
    const mounted = new AbortController()
    if (waiting.length > 0) addEventListener('beforeunload', (event) => event.preventDefault(), mounted)
    return () => mounted.abort()
  }, [waiting])

  return (
    <>
      <div class="drop-zone" ref={zone}>
        <FileInput onFiles={add}>
          {(pick) => (
            <button type="button" class="button primary" disabled={!existing} onClick={pick}>
              Add documents
            </button>
          )}
        </FileInput>
        <p class="quiet" role="status">
          {waiting[0]
            ? `Uploading ${waiting[0].name}${waiting.length > 1 ? `, then ${waiting.length - 1} more` : ''}…`
            : `Or drop them here. Everyone who can search ${collection} will be able to read them.`}
        </p>
      </div>
      {refusals.map((refusal) => (
        <Problem key={refusal}>{refusal}</Problem>
      ))}
      {replacing.length > 0 && (
        <Confirm
          title="Replace what is there?"
          action="Replace"
          onClose={() => setReplacing([])}
          onConfirm={async () => upload(replacing)}
        >
          {collection} already has <strong>{replacing.map(({ name }) => name).join(', ')}</strong>. The old version will
          not be kept.
        </Confirm>
      )}
    </>
  )
}

/** `fetch` would report such a file as a failure of the network. */
async function checkReadable(file: File): Promise<void> {
  const reader = file.stream().getReader()
  await reader.read().catch(() => Promise.reject(new Error('It is a folder, or could not be read.')))
  await reader.cancel()
}

interface ListProps {
  collection: string
  documents: DocumentState[]
  onRemoved: () => void
}

function DocumentList({ collection, documents, onRemoved }: ListProps): VNode {
  const { client } = useStore()
  const [filter, setFilter] = useState('')
  const [removing, setRemoving] = useState<string>()
  if (documents.length === 0) return <Empty>No documents yet.</Empty>
  const found = documents
    .filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase()))
    .sort((a, b) => Date.parse(b.addedAt) - Date.parse(a.addedAt))
  const head = (
    <>
      <th>Document</th>
      <th>State</th>
      <th class="number wide-only">Size</th>
      <th class="number wide-only">Added</th>
      <th>
        <span class="visually-hidden">Remove</span>
      </th>
    </>
  )
  return (
    <>
      {documents.length > ROWS && (
        <label class="field">
          Find by name
          <input type="search" value={filter} onInput={({ currentTarget }) => setFilter(currentTarget.value)} />
        </label>
      )}
      <Table label="Documents" head={head}>
        {found.slice(0, ROWS).map((document) => (
          <tr key={document.path}>
            <td class="long">{document.path}</td>
            <td class="long">
              <State {...document} />
            </td>
            <td class="number wide-only">{formatSize(document.size)}</td>
            <td class="number wide-only">{formatTime(document.addedAt)}</td>
            <td class="number">
              <IconButton icon={Trash2} label={`Remove ${document.path}`} onClick={() => setRemoving(document.path)} />
            </td>
          </tr>
        ))}
      </Table>
      {found.length > ROWS && (
        <p class="quiet">
          These are the newest {ROWS} of {formatCount(found.length)}.
        </p>
      )}
      {removing && (
        <Confirm
          title="Remove document?"
          action="Remove"
          onClose={() => setRemoving(undefined)}
          onConfirm={() => client.deleteDocument(collection, removing).then(onRemoved)}
        >
          <strong>{removing}</strong> will no longer be found by anyone. This cannot be undone.
        </Confirm>
      )}
    </>
  )
}

function State({ state, cause, warning, passages, embedded }: DocumentState): VNode {
  if (state === 'ready' && warning)
    return (
      <span class="verdict">
        <CircleAlert /> <span>Ready, but {warning}</span>
      </span>
    )
  if (state !== 'indexing') return <Verdict ok={state === 'ready'}>{state === 'ready' ? 'Ready' : cause}</Verdict>
  return (
    <span class="verdict">
      <LoaderCircle class="spin" /> Indexing
      {passages && embedded ? `, ${Math.floor((100 * embedded) / passages)}%` : '…'}
    </span>
  )
}
