import type { Attachment, Client, Question } from '@millrace/protocol/client'
import { attachmentFault, MOST_ATTACHMENTS } from '@millrace/protocol/files'

/** In base64 this stays below the API's default limit of 25 MiB for a request. */
const MOST_BYTES = 18 * 2 ** 20

/** Why these files cannot go with one question, if they cannot. */
export function faultOf(files: File[]): string | undefined {
  if (files.length > MOST_ATTACHMENTS) return `A question takes up to ${MOST_ATTACHMENTS} files.`
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return 'A question takes up to 18 MiB of files.'
}

/** Why the API would refuse this file, if it would. */
export async function faultOfContent(file: File): Promise<string | undefined> {
  const fault = await file.arrayBuffer().then(
    (buffer) => attachmentFault(new Uint8Array(buffer), file.type),
    () => 'could not be read',
  )
  return fault && `${file.name} ${fault}.`
}

export function encodeFiles(files: File[]): Promise<Attachment[]> {
  return Promise.all(files.map(async (file) => ({ name: file.name, mediaType: file.type, data: await toBase64(file) })))
}

/** The files of a stored question, for an edit of it. */
export function fetchFiles(client: Client, { questionId, attachments }: Question): Promise<File[]> {
  return Promise.all(
    attachments.map(async ({ name, mediaType }, index) => {
      return new File([await client.getAttachment(questionId, index)], name, { type: mediaType })
    }),
  )
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '')
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`))
    reader.readAsDataURL(file)
  })
}
