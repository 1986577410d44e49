import type { Question } from '@millrace/protocol/client'
import { isImageType } from '@millrace/protocol/files'
import { FileText, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useNearView } from '../markdown/near-view.ts'
import { download } from '../state/files.ts'
import { IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'
import { formatSize } from './format.ts'

function Preview({ name, size, picture }: { name: string; size: number; picture?: Blob }): VNode {
  const [source, setSource] = useState<string>()
  useEffect(() => {
    const url = picture && URL.createObjectURL(picture)
    setSource(url)
    return () => url && URL.revokeObjectURL(url)
  }, [picture])
  return (
    <>
      {source ? <img class="thumbnail" src={source} alt="" /> : <FileText class="thumbnail" />}
      <span class="file-name">
        <span>{name}</span> <span class="quiet">{formatSize(size)}</span>
      </span>
    </>
  )
}

export function ChosenFile({ file, onRemove }: { file: File; onRemove: () => void }): VNode {
  return (
    <li class="file">
      <Preview name={file.name} size={file.size} picture={isImageType(file.type) ? file : undefined} />
      <IconButton icon={X} label={`Remove ${file.name}`} onClick={onRemove} />
    </li>
  )
}

export function StoredFiles({ question }: { question: Question }): VNode | null {
  if (question.attachments.length === 0) return null
  return (
    <ul class="files" aria-label="Attached files">
      {question.attachments.map((attachment, index) => (
        <StoredFile {...attachment} questionId={question.questionId} index={index} />
      ))}
    </ul>
  )
}

type StoredFileProps = Question['attachments'][number] & { questionId: string; index: number }

function StoredFile({ name, size, mediaType, questionId, index }: StoredFileProps): VNode {
  const chat = useChat()
  const [element, isNear] = useNearView<HTMLLIElement>()
  const [picture, setPicture] = useState<Blob>()
  const read = (): Promise<Blob> => chat.client.getAttachment(questionId, index)
  useEffect(() => {
    if (isNear && isImageType(mediaType)) void chat.attempt(read().then(setPicture))
  }, [isNear])
  return (
    <li ref={element}>
      <button
        type="button"
        class="file"
        title="Download"
        onClick={() => chat.attempt(read().then((bytes) => download(bytes, name)))}
      >
        <Preview name={name} size={size} picture={picture} />
      </button>
    </li>
  )
}
