import type { Omission } from '@millrace/protocol'
import { isImage, storedTextFile } from '../answer/attachments.ts'
import { FileRoom } from '../answer/file-room.ts'
import { questionText } from '../answer/messages.ts'
import { promptRoom } from '../answer/prompt.ts'
import { estimateTokens } from '../answer/tokens.ts'
import type { Image, Message, NamedModel } from '../model/model.ts'
import type { Attached } from './attachment-reader.ts'

/** An earlier turn that takes more of the prompt than this would crowd out the rest. */
const TURN_SHARE = 0.75

/**
 * Puts the files of a history that a client brings into its messages. They are not stored, since the client sends them
 * again, so one that is too long gives its best passages for this question, and is named in `searched`.
 */
export async function fitBroughtFiles(
  history: Message[],
  attached: Map<Message, Attached>,
  question: string,
  model: NamedModel,
): Promise<{ messages: Message[]; searched: string[] }> {
  const messages: Message[] = []
  const omitted: Omission[] = []
  const query = question || (history.findLast(({ role }) => role === 'user')?.text ?? '')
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
    const textFiles = files.flatMap((file, at) => (isImage(file) ? [] : storedTextFile(held, '', at, file)))
    const room = promptRoom(model) * TURN_SHARE - estimateTokens(message.text)
    const texts = await new FileRoom(held, query, false).fit(textFiles, room, omitted)
    messages.push({ role: 'user', text: questionText(texts, message.text), images })
  }
  return { messages, searched: omitted.flatMap(({ names = [] }) => names) }
}
