import type { Image, Message } from '../model/model.ts'
import type { StoredTurn } from '../store/questions.ts'
import { type FileInfo, isImage, type StoredFile, storedTextFile, type TextFile } from './attachments.ts'
import type { History } from './run.ts'
import { estimateMessages } from './tokens.ts'
import type { Transcript } from './transcript.ts'

const NOT_RUN = 'The call was not run, because the answer ended first.'
export const SHORTENED = '\n[Shortened to fit the context.]'
export const NO_TEXT = '(The tool gave no text.)'
const NO_ANSWER = '(The answer ended here.)'

/** A question with its files. Of its images, it has those that `shows` allows, and of the others what `fit` gives. */
export async function questionMessage(
  history: History,
  turn: StoredTurn,
  shows: (image: FileInfo & { id: string }) => boolean,
  fit: (files: TextFile[], otherTokens: number) => Promise<string[]>,
): Promise<Message> {
  const files: TextFile[] = []
  const texts: string[] = []
  const images: Image[] = []
  for (const [index, file] of (JSON.parse(turn.attachments) as StoredFile[]).entries()) {
    if (!isImage(file)) {
      files.push(storedTextFile(history, turn.questionId, index, file))
    } else if (shows({ ...file, id: `${turn.questionId} ${index}` })) {
      let base64 = ''
      for await (const piece of history.readFile(turn.questionId, index, file.size)) base64 += piece.toString('base64')
      images.push({ mediaType: file.mediaType, base64 })
    } else {
      texts.push(hiddenImageText(file.name))
    }
  }
  if (files.length > 0)
    texts.unshift(...(await fit(files, estimateMessages([{ role: 'user', text: turn.message, images }]))))
  return { role: 'user', text: questionText(texts, turn.message), ...(images.length > 0 && { images }) }
}

/** The model is told, so that it does not guess at what the image shows. */
export function hiddenImageText(name?: string): string {
  return `(${name ? `The image ${JSON.stringify(name)}` : 'An image'} was attached here, but you cannot see it.)`
}

/** Blank words are left out: beside an image they would be a blank text block, which providers refuse. */
export function questionText(fileTexts: string[], message: string): string {
  return [...fileTexts, message].filter(isWritten).join('\n\n')
}

/** What the model has said so far, repaired: no message is blank, and every call has a result. */
export function answerMessages({ preceding, steps, tools, images }: Transcript): Message[] {
  // Copies, since a prompt shortens its results in place.
  const messages = preceding.map((message): Message => ({ ...message }))
  for (const { text, reasoning, reply } of steps) {
    const calls = reply?.calls ?? []
    if (!isWritten(text) && calls.length === 0) continue

    messages.push({
      role: 'assistant',
      text: isWritten(text) ? text : '',
      reasoning,
      calls,
      providerState: reply?.echo,
    })
    for (const { id, callId, name } of calls) {
      const text = tools.get(callId)?.result ?? NOT_RUN
      messages.push({ role: 'tool', callId: id, name, text, ...(images.has(callId) && { images: images.get(callId) }) })
    }
  }
  return messages
}

/** Keeps those images of the results that `shows` allows. It asks about the newest result first. */
export function withResultImages(
  messages: Message[],
  questionId: string,
  shows: (image: { id: string; name: string; size: number }) => boolean,
): Message[] {
  const fitted = [...messages]
  for (const [at, message] of [...messages.entries()].reverse()) {
    if (message.role !== 'tool' || !message.images) continue
    const hidden: string[] = []
    const images = message.images.filter(({ base64 }, index) => {
      const name = `${message.name} image ${index + 1}`
      const isShown = shows({ id: `${questionId} ${at} ${index}`, name, size: Buffer.byteLength(base64, 'base64') })
      if (!isShown) hidden.push(hiddenImageText(name))
      return isShown
    })
    fitted[at] = { ...message, text: [message.text, ...hidden].join('\n'), images }
  }
  return fitted
}

/** Always ends with an assistant message, since some providers take a new question only after one. */
export function endedAnswerMessages(transcript: Transcript): Message[] {
  const messages = answerMessages(transcript)
  return messages.at(-1)?.role === 'assistant' ? messages : [...messages, { role: 'assistant', text: NO_ANSWER }]
}

export function isWritten(text: string): boolean {
  return /\S/.test(text)
}
