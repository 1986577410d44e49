import { isImageType } from '@millrace/protocol/files'
import type { FileRef } from '@millrace/protocol/store'
import { FileText, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useNearView } from '../markdown/near-view.ts'
import { IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { Dialog } from './dialog.tsx'
import { download } from './download.ts'
import { formatSize } from './format.ts'

interface Props {
  label: string
  files: FileRef[]
  onRemove?: (file: FileRef) => void
}

export function FileList({ label, files, onRemove }: Props): VNode | null {
  if (files.length === 0) return null
  return (
    <ul class="files" aria-label={label}>
      {files.map((file) => (
        <FileChip key={'id' in file ? file.id : `${file.questionId}/${file.index}`} file={file} onRemove={onRemove} />
      ))}
    </ul>
  )
}

/** Opens an image, and downloads any other file. */
function FileChip({ file, onRemove }: { file: FileRef; onRemove: Props['onRemove'] }): VNode {
  const store = useStore()
  const [element, isNear] = useNearView<HTMLLIElement>()
  const [picture, setPicture] = useState<string>()
  const [isViewed, setViewed] = useState(false)
  const { name, size, mediaType } = file
  const save = (): unknown => store.attempt(store.files.read(file).then((content) => download(content, name)))

  useEffect(() => {
    if (!isNear || !isImageType(mediaType)) return
    // Without its picture it is shown as any other file.
    const address = store.files.read(file).then(URL.createObjectURL, () => undefined)
    void address.then(setPicture)
    return () => void address.then((url) => url && URL.revokeObjectURL(url))
  }, [isNear])

  return (
    <li class="file" ref={element}>
      <button type="button" title={picture ? 'View' : 'Download'} onClick={picture ? () => setViewed(true) : save}>
        {picture ? <img class="thumbnail" src={picture} alt="" /> : <FileText class="thumbnail" />}
        <span class="file-name">
          <span>{name}</span> <span class="quiet">{formatSize(size)}</span>
        </span>
      </button>
      {onRemove && <IconButton icon={X} label={`Remove ${name}`} onClick={() => onRemove(file)} />}
      {isViewed && (
        <Dialog title={name} kind="picture" onClose={() => setViewed(false)}>
          <img src={picture} alt={name} />
          <div class="button-row">
            <button type="button" class="button" onClick={save}>
              Download
            </button>
          </div>
        </Dialog>
      )}
    </li>
  )
}
