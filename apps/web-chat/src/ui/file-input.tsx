import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'

interface Props {
  onFiles: (files: File[]) => void
  takesPaste?: boolean
  /** Makes the button that opens the file picker. */
  children: (pick: () => void) => VNode
}

/** Takes files that are picked, or dropped anywhere: one that missed its box would otherwise replace the page. */
export function FileInput({ onFiles, takesPaste, children }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => {
    const mounted = new AbortController()
    const root = picker.current?.getRootNode() as Document
    const take = (event: Event, data: DataTransfer | null): void => {
      if (!data?.types.includes('Files')) return
      event.preventDefault()
      if (event.type !== 'dragover') onFiles([...data.files])
    }
    root.addEventListener('dragover', (event) => take(event, event.dataTransfer), mounted)
    root.addEventListener('drop', (event) => take(event, event.dataTransfer), mounted)
    // Office programs put a picture of the selection beside its text, and the text is what was meant.
    const onPaste = (event: ClipboardEvent): unknown =>
      event.clipboardData?.getData('text/plain') || take(event, event.clipboardData)
    if (takesPaste) root.addEventListener('paste', onPaste, mounted)
    return () => mounted.abort()
  })
  return (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])])
          currentTarget.value = ''
        }}
      />
      {children(() => picker.current?.click())}
    </>
  )
}
