import { type Client, randomKey } from '../client/client.ts'
import { MillraceError } from '../client/errors.ts'
import { attachmentFault, MOST_ATTACHMENTS } from '../files.ts'
import type { Question } from '../replies.ts'
import type { Attachment } from '../requests.ts'
import type { ChatStorage } from './storage.ts'

/** A file that the user chose, which is kept under `id`, or one of a question that the server has. */
export type FileRef = Question['attachments'][number] & ({ id: string } | { questionId: string; index: number })

/** In base64 this stays below the API's default limit of 25 MiB for a request. */
const MOST_BYTES = 18 * 2 ** 20
/** A multiple of three, so that pieces of base64 join with no padding between. */
const PIECE_BYTES = 3 * 2 ** 17
const ARGUMENTS_AT_ONCE = 2 ** 13

/** Why these files cannot go with one question, if they cannot. */
export function faultOf(files: { size: number }[]): string | undefined {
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

/** The contents of files, wherever they are. */
export class Files {
  readonly #client: Client
  readonly #storage: ChatStorage['files']
  readonly #onUnkept: () => void
  readonly #chosen = new Map<string, Blob>()

  constructor(client: Client, storage: ChatStorage['files'], onUnkept: () => void) {
    this.#client = client
    this.#storage = storage
    this.#onUnkept = onUnkept
  }

  of({ questionId, attachments }: Question): FileRef[] {
    return attachments.map((attachment, index) => ({ ...attachment, questionId, index }))
  }

  keep(file: File): FileRef {
    const id = randomKey()
    this.#chosen.set(id, file)
    this.#storage.set(id, file).catch(this.#onUnkept)
    return { id, name: file.name, mediaType: file.type, size: file.size }
  }

  drop(files: FileRef[]): void {
    for (const file of files) {
      if (!('id' in file)) continue
      this.#chosen.delete(file.id)
      // One that cannot be deleted now goes with the rest when its owner signs out.
      this.#storage.delete(file.id).catch(() => {})
    }
  }

  async read(file: FileRef): Promise<Blob> {
    if (!('id' in file)) return this.#client.getAttachment(file.questionId, file.index)
    const content = this.#chosen.get(file.id) ?? (await this.#storage.get(file.id))
    if (content) return content
    const message = `${file.name} is no longer here. Remove it, and attach it again.`
    throw new MillraceError({ code: 'file_lost', message, retryable: false })
  }

  encode(files: FileRef[]): Promise<Attachment[]> {
    return Promise.all(
      files.map(async (file) => ({
        name: file.name,
        mediaType: file.mediaType,
        data: await toBase64(await this.read(file)),
      })),
    )
  }
}

/** In pieces, between which the page goes on. */
async function toBase64(content: Blob): Promise<string> {
  let base64 = ''
  for (let start = 0; start < content.size; start += PIECE_BYTES) {
    const bytes = new Uint8Array(await content.slice(start, start + PIECE_BYTES).arrayBuffer())
    let binary = ''
    for (let at = 0; at < bytes.length; at += ARGUMENTS_AT_ONCE) {
      binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + ARGUMENTS_AT_ONCE))
    }
    base64 += btoa(binary)
  }
  return base64
}
