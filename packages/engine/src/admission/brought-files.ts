import type { Omission } from '@millrace/protocol'
import { isImage, storedTextFile, type TextFile } from '../answer/attachments.ts'
import type { FileCache } from '../answer/file-cache.ts'
import type { FileIndex } from '../answer/file-index.ts'
import { FileRoom } from '../answer/file-room.ts'
import { questionText } from '../answer/messages.ts'
import { promptRoom } from '../answer/prompt.ts'
import type { BroughtFiles } from '../answer/spec.ts'
import { estimateTokens } from '../answer/tokens.ts'
import type { Image, Message, NamedModel } from '../model/model.ts'
import { type Attached, fileKey, type Origin } from './attachment-reader.ts'

/** An earlier turn that takes more of the prompt than this would crowd out the rest. */
const TURN_SHARE = 0.75

/**
 * Puts the files of a history that a client brings into its messages. They are not stored, since the client sends them
 * again, so one that is too long gives its best passages for this question, and the file tool finds its index in memory.
 */
export async function fitBroughtFiles(
  { owner, questionId }: Origin,
  indexes: FileCache<FileIndex>,
  history: Message[],
  attached: Map<Message, Attached>,
  question: string,
  model: NamedModel,
): Promise<{ messages: Message[]; lacking: BroughtFiles }> {
  const messages: Message[] = []
  const omitted: Omission[] = []
  const query = question || (history.findLast(({ role }) => role === 'user')?.text ?? '')
  const fileRoom = new FileRoom(indexes, query)
  for (const message of history) {
    const { files, contents } = attached.get(message) ?? {}
    if (!files || !contents) {
      messages.push(message)
      continue
    }
    const held = {
      async *readFile(_questionId: string, ordinal: number): AsyncIterable<Buffer> {
        yield contents[ordinal] as Buffer
      },
    }
    const images = files.flatMap((file, at): Image[] =>
      isImage(file) ? [{ mediaType: file.mediaType, base64: (contents[at] as Buffer).toString('base64') }] : [],
    )
    const textFiles: TextFile[] = []
    for (const [at, file] of files.entries()) {
      if (isImage(file)) continue
      const id = await fileKey(owner, `${file.mediaType} ${file.name}`, contents[at] as Buffer)
      textFiles.push({ ...storedTextFile(held, questionId, at, file), id })
    }
    const room = promptRoom(model) * TURN_SHARE - estimateTokens(message.text)
    const texts = await fileRoom.fit(textFiles, room, omitted)
    messages.push({ role: 'user', text: questionText(texts, message.text), images })
  }
  return { messages, lacking: { omitted, searched: fileRoom.searched } }
}
